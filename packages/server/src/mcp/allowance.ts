import { loadTokenizer, rememberingRows, type Tokenizer } from "@vital/engine/serving";
import { printableLine } from "@vital/engine/transport";

/** The tokenizer is quadratic in a line's length. */
const LONGEST_LINE = 1000;
/** A text with more characters than this for each token of the budget is taken not to fit, and is not counted. */
const MOST_CHARACTERS_A_TOKEN = 20;

const shortened = (line: string): string =>
  line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;

/** Names and code come from repos, and may not pass for lines of Vital's own. */
export const toText = (lines: string[]): string => lines.map((line) => `${shortened(printableLine(line))}\n`).join("");

/** The tokens that one reply may take. */
export class Allowance {
  readonly budget: number;
  readonly #exact: Tokenizer;
  readonly #quick: Tokenizer;

  static async of(budget: number): Promise<Allowance> {
    return new Allowance(budget, await loadTokenizer("cl100k_base"));
  }

  private constructor(budget: number, tokenizer: Tokenizer) {
    this.budget = budget;
    this.#exact = tokenizer;
    this.#quick = rememberingRows(tokenizer);
  }

  count(text: string): number {
    return this.#exact.count(text);
  }

  /** The text of as many entries as fit, up to `most`. If none does, as much as fits of the text without any. */
  fill(most: number, textOf: (entries: number) => string): string {
    const text = textOf(this.#largest(most, textOf));
    if (this.count(text) <= this.budget) return text;
    const startOf = (length: number): string => text.slice(0, length).toWellFormed();
    return startOf(this.#largest(text.length, startOf, this.#exact));
  }

  #largest(most: number, textOf: (size: number) => string, tokenizer = this.#quick): number {
    const fits = (text: string): boolean =>
      text.length <= this.budget * MOST_CHARACTERS_A_TOKEN && tokenizer.count(text) <= this.budget;
    // Tried first, because the whole needs no word about what is left out.
    if (fits(textOf(most))) return most;
    let [fitting, tooLarge] = [0, most];
    while (tooLarge - fitting > 1) {
      const middle = Math.floor((fitting + tooLarge) / 2);
      if (fits(textOf(middle))) fitting = middle;
      else tooLarge = middle;
    }
    return fitting;
  }
}

export async function withinBudget(message: string, budget: number): Promise<string> {
  // No token is shorter than a byte, so the tokenizer is seldom loaded for this.
  if (Buffer.byteLength(message) <= budget) return message;
  const lines = message.split("\n");
  const textOf = (more: number): string =>
    toText([...lines.slice(0, more + 1), ...(more + 1 < lines.length ? ['Cut: raise "budget" for the rest.'] : [])]);
  return (await Allowance.of(budget)).fill(lines.length - 1, textOf);
}
