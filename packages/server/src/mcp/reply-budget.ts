import { loadTokenizer, type Tokenizer, withRowCache } from "@vital/engine/serving";
import { printableLine } from "@vital/engine/transport";

/** The tokenizer is quadratic in a line's length. */
const LONGEST_LINE = 1000;
/** A text with more characters than this for each token of the budget is taken not to fit, and is not counted. */
const MOST_CHARACTERS_A_TOKEN = 20;

const shortened = (line: string): string =>
  line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;

/** Names and code come from repos, so they are escaped, or they could pass for Vital's own lines. */
export const toText = (lines: string[]): string => lines.map((line) => `${shortened(printableLine(line))}\n`).join("");

/** The tokens that one reply may take. */
export class ReplyBudget {
  readonly tokens: number;
  readonly #exact: Tokenizer;
  readonly #cached: Tokenizer;

  static async of(budget: number): Promise<ReplyBudget> {
    return new ReplyBudget(budget, await loadTokenizer("cl100k_base"));
  }

  private constructor(budget: number, tokenizer: Tokenizer) {
    this.tokens = budget;
    this.#exact = tokenizer;
    this.#cached = withRowCache(tokenizer);
  }

  count(text: string): number {
    return this.#exact.count(text);
  }

  /** The text with as many entries as fit, up to `most`. If even the text with none is too long, it is truncated. */
  fill(most: number, textOf: (entries: number) => string): string {
    const text = textOf(this.#largest(most, textOf));
    if (this.count(text) <= this.tokens) return text;
    const startOf = (length: number): string => text.slice(0, length).toWellFormed();
    return startOf(this.#largest(text.length, startOf, this.#exact));
  }

  #largest(most: number, textOf: (size: number) => string, tokenizer = this.#cached): number {
    const fits = (text: string): boolean =>
      text.length <= this.tokens * MOST_CHARACTERS_A_TOKEN && tokenizer.count(text) <= this.tokens;
    // Tried first, because the whole text needs no note on what is left out.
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
  return (await ReplyBudget.of(budget)).fill(lines.length - 1, textOf);
}
