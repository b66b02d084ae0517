// Matches one part of a path with a shell's wildcards. A regular expression could take exponential time over `*a*a*a…`.

const ANY_TEXT = Symbol("*");

/** A character stands for itself. */
type Token = string | typeof ANY_TEXT | ((character: string) => boolean);

/** A range that is never closed runs to the end, and matches nothing. */
const TOKEN = /\*+|\[[!^]?(?:\\.|[^\]])*\]?|\\?./gsu;
const IN_RANGE = /\\?(.)(?:-\\?(.))?/gsu;

export const hasWildcard = (part: string): boolean => /[*?[\\]/.test(part);

function tokenOf(written: string): Token {
  if (written.startsWith("*")) return ANY_TEXT;
  if (written === "?") return () => true;
  if (!written.startsWith("[")) return written.replace(/^\\(?=.)/s, "");
  const [, negation, members] = /^\[([!^]?)(.*)\]$/s.exec(written) ?? [];
  if (members === undefined) return () => false;
  const ranges = [...members.matchAll(IN_RANGE)].map(([, first = "", last = first]) => ({ first, last }));
  return (character) => ranges.some(({ first, last }) => first <= character && character <= last) !== Boolean(negation);
}

export class Wildcard {
  readonly #tokens: Token[];
  /** Its longest plain text, for want of which most names fail at once. */
  readonly #required: string;
  readonly #length: number;

  constructor(part: string) {
    this.#tokens = (part.match(TOKEN) ?? []).map(tokenOf);
    const texts = this.#tokens.map((token) => (typeof token === "string" ? token : "/")).join("");
    this.#required = texts.split("/").reduce((longest, text) => (text.length > longest.length ? text : longest));
    this.#length = part.length;
  }

  /** `spend` is first told the most steps that it may take. */
  matches(name: string, spend: (steps: number) => void): boolean {
    if (!name.includes(this.#required)) return false;
    spend(name.length * this.#length);
    const [tokens, characters] = [this.#tokens, [...name]];
    // Only the last `*` ever needs to take more, since whatever an earlier one could take, it can too.
    let [place, afterStar, takenUpTo] = [0, -1, 0];
    for (let at = 0; at < characters.length; ) {
      const [token, character = ""] = [tokens[place], characters[at]];
      if (token === ANY_TEXT) [afterStar, takenUpTo] = [++place, at];
      else if (typeof token === "function" ? token(character) : token === character) [place, at] = [place + 1, at + 1];
      else if (afterStar < 0) return false;
      else [place, at] = [afterStar, ++takenUpTo];
    }
    return tokens.slice(place).every((token) => token === ANY_TEXT);
  }
}
