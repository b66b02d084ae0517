export interface Row {
  sign: " " | "-" | "+";
  text: string;
}

/** The rows of a hunk, and how many lines of the input they took. */
export interface Body {
  rows: Row[];
  length: number;
}

export const hasChanges = (rows: Row[]): boolean => rows.some(({ sign }) => sign !== " ");

export type Side = "before" | "after";

export const SIDES: readonly Side[] = ["after", "before"];

export const rowsOn = (side: Side, rows: Row[]): Row[] =>
  rows.filter(({ sign }) => sign !== (side === "after" ? "-" : "+"));

export const linesOn = (side: Side, rows: Row[]): string[] => rowsOn(side, rows).map(({ text }) => text);
