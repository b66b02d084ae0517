import { createRequire } from "node:module";
import { type Encoding, getOrCreate, sum } from "@vital/model";

export interface Tokenizer {
  count(text: string): number;
}

interface Ranks {
  bpe_ranks: string;
  special_tokens: Record<string, number>;
  pat_str: string;
}

const loaded = new Map<Encoding, Promise<Tokenizer>>();

async function load(encoding: Encoding): Promise<Tokenizer> {
  // The lite build leaves out every other encoding's table.
  const { Tiktoken } = await import("tiktoken/lite");
  const ranks: Ranks = createRequire(import.meta.url)(`tiktoken/encoders/${encoding}.json`);
  const tiktoken = new Tiktoken(ranks.bpe_ranks, ranks.special_tokens, ranks.pat_str);
  // `encode` would throw on source that holds a special token.
  return { count: (text) => tiktoken.encode_ordinary(text).length };
}

/** In both encodings no token runs on past a line end, but into more line ends or slashes. */
const ROW_START = /(?<=\n)(?=[ \t]+\S|[^\s/])/;

/** Counts alike, but counts no row twice: an item is counted again each time that it grows. */
export function rememberingRows(tokenizer: Tokenizer): Tokenizer {
  const counts = new Map<string, number>();
  const countRow = (row: string): number => getOrCreate(counts, row, () => tokenizer.count(row));
  return { count: (text) => sum(text.split(ROW_START).map(countRow)) };
}

export const loadTokenizer = (encoding: Encoding): Promise<Tokenizer> =>
  getOrCreate(loaded, encoding, () => load(encoding));
