// What every forge's CODEOWNERS has: lines of a pattern and its owners, and comments.

export const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith("#"));

/** At the first space that is not escaped. */
export function splitRule(line: string): [pattern: string, rest: string] {
  const end = line.search(/(?<!\\)\s/);
  return end < 0 ? [line, ""] : [line.slice(0, end), line.slice(end + 1)];
}

/** With no `:` or `/`, so that a URL's password is never stored as an owner. */
export const isEmail = (word: string): boolean => /^[\p{L}\d_.+%'=-]+@[\p{L}\d.-]*[\p{L}\d]$/u.test(word);
