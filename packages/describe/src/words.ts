/** Not `toLocaleString`, whose first call takes a twentieth of a small update. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

export const linesText = ([first, last]: [number, number]): string =>
  first === last ? `line ${first}` : `lines ${first}-${last}`;

/** What a reader must know besides an answer, and what a limit left out of it. */
export const asides = ({ notes = [], cut = [] }: { notes?: string[]; cut?: string[] }): string[] => [
  ...notes,
  ...cut.map((line) => `Cut: ${line}`),
];
