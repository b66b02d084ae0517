const NAMED = 3;

/** The first few of a list, and how many more there are. */
export const someOf = (names: string[]): string =>
  names.slice(0, NAMED).join(", ") + (names.length > NAMED ? ` and ${names.length - NAMED} more` : "");
