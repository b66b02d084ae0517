import { getOrCreate, sum } from "@vital/model";
import FlatQueue from "flatqueue";
import type { Encoding } from "./results.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface Tokenizer {
  count(text: string): number;
}

const REMEMBERED = { pieces: 50_000, longest: 100 };
/** V8 copies any shorter part of a text. */
const SHORTEST_SLICE = 13;
const BEYOND_ASCII = /[\u0080-\uffff]/;
/** More than any piece has bytes. */
const PLACES = 2 ** 31;

const loaded = new Map<Encoding, Promise<Tokenizer>>();

/** Gives tiktoken's counts, from its tables. tiktoken itself takes longer to start than a query does to answer. */
async function load(encoding: Encoding): Promise<Tokenizer> {
  const vocabulary = Vocabulary.load(encoding);
  const counts = new Map<string, number>();

  function countPiece(piece: string): number {
    const known = counts.get(piece);
    if (known) return known;
    const bytes = BEYOND_ASCII.test(piece) ? Buffer.from(piece).toString("latin1") : piece;
    const count = vocabulary.rankOf(bytes) === undefined ? countMerged(bytes, vocabulary) : 1;
    if (counts.size >= REMEMBERED.pieces) counts.clear();
    // A mere slice would keep its whole text alive.
    if (piece.length <= REMEMBERED.longest)
      counts.set(piece.length < SHORTEST_SLICE ? piece : Buffer.from(piece).toString(), count);
    return count;
  }

  return { count: (text) => sum(vocabulary.piecesOf(text).map(countPiece)) };
}

/** Joins neighbours, the pair of lowest rank first and then the leftmost, until no pair is a token. */
function countMerged(bytes: string, vocabulary: Vocabulary): number {
  // For the part that starts at each byte: its end, the start of the one before, and its rank when joined to the next.
  const ends: number[] = [];
  const befores: number[] = [];
  const ranks: (number | undefined)[] = [];
  const pairs = new FlatQueue<number>();
  const pairUp = (start: number): void => {
    const end = ends[ends[start] as number];
    const rank = end === undefined ? undefined : vocabulary.rankOf(bytes.slice(start, end));
    ranks[start] = rank;
    if (rank !== undefined) pairs.push(rank * PLACES + start, rank * PLACES + start);
  };
  for (let start = 0; start < bytes.length; start++) {
    ends.push(start + 1);
    befores.push(start - 1);
  }
  for (let start = 0; start < bytes.length; start++) pairUp(start);

  let parts = bytes.length;
  for (let pair = pairs.pop(); pair !== undefined; pair = pairs.pop()) {
    const start = pair % PLACES;
    if (ranks[start] !== (pair - start) / PLACES) continue;
    const next = ends[start] as number;
    const end = ends[next] as number;
    ends[start] = end;
    befores[end] = start;
    ranks[next] = undefined;
    parts--;
    pairUp(start);
    if (start > 0) pairUp(befores[start] as number);
  }
  return parts;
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
