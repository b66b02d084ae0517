import { createRequire } from "node:module";
import { type Encoding, getOrCreate } from "@vital/model";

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

export const loadTokenizer = (encoding: Encoding): Promise<Tokenizer> =>
  getOrCreate(loaded, encoding, () => load(encoding));
