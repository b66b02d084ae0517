// Lines a snippet's tokens up with the stretch of a file that is most like them.
import { getOrCreate, type LineRange } from "@vital/model";
import type { SearchableText } from "../searchable-text.ts";

/** A stretch is aligned only if it has this share of the snippet's pairs of tokens. */
const LEAST_SHARED_PAIRS = 0.45;
const STRETCHES_A_FILE = 4;
/** How much longer than the snippet its source may be. */
const MOST_GROWTH = 1.6;
/** A line that was left out of a paste says less against it than one that was added. */
const COST = { changed: 3, added: 3, omitted: 1 };
const MOVE = { both: 0, added: 1, omitted: 2 };

export interface Alignment {
  lines: LineRange;
  /** For each of the snippet's tokens, the file's token in its place. Undefined if it was added. */
  aligned: (string | undefined)[];
  /** How many of the file's tokens the snippet lacks. */
  omitted: number;
}

interface Stretch {
  tokens: string[];
  /** Of each token. */
  lines: number[];
}

export class Aligner {
  readonly #tokens: string[];
  /** For each token, those that follow it, each with a number for the pair. */
  readonly #pairs = new Map<string, Map<string, number>>();
  #pairCount = 0;

  constructor(tokens: string[]) {
    this.#tokens = tokens;
    tokens.slice(1).forEach((next, index) => {
      const followers = getOrCreate(this.#pairs, tokens[index] as string, () => new Map<string, number>());
      getOrCreate(followers, next, () => this.#pairCount++);
    });
  }

  /** The likeliest few alignments within these lines. */
  alignIn(text: SearchableText, [first, last]: LineRange): Alignment[] {
    const stretch: Stretch = { tokens: [], lines: [] };
    for (let line = Math.max(1, first); line <= Math.min(last, text.lines.length); line++) {
      for (const token of text.tokensOn(line)) {
        stretch.tokens.push(token);
        stretch.lines.push(line);
      }
    }
    const width = Math.ceil(this.#tokens.length * MOST_GROWTH);
    return this.#bestWindowEnds(stretch.tokens, width).map((end) => {
      const [from, to] = [Math.max(0, end - width - (width >> 2)), end + (width >> 1)];
      return align(this.#tokens, { tokens: stretch.tokens.slice(from, to), lines: stretch.lines.slice(from, to) });
    });
  }

  /** Where the windows end that hold the most of the snippet's pairs. They lie at least a snippet apart. */
  #bestWindowEnds(tokens: string[], width: number): number[] {
    const pairs = tokens.map((token, index) => this.#pairs.get(tokens[index - 1] ?? "")?.get(token));
    const held = new Uint32Array(this.#pairCount);
    const windows: { end: number; shared: number }[] = [];
    let shared = 0;
    pairs.forEach((pair, end) => {
      const left = pairs[end - width];
      if (left !== undefined && --(held[left] as number) === 0) shared--;
      if (pair === undefined) return;
      if ((held[pair] as number)++ === 0) shared++;
      if (shared >= LEAST_SHARED_PAIRS * this.#pairCount) windows.push({ end, shared });
    });
    const ends: number[] = [];
    for (const { end } of windows.sort((a, b) => b.shared - a.shared)) {
      if (ends.every((other) => Math.abs(other - end) >= this.#tokens.length)) ends.push(end);
      if (ends.length === STRETCHES_A_FILE) break;
    }
    return ends;
  }
}

/** The cheapest edit of any run of the stretch into the snippet. What lies before and after the run is free. */
function align(snippet: string[], { tokens, lines }: Stretch): Alignment {
  const columns = tokens.length + 1;
  const moves = new Uint8Array((snippet.length + 1) * columns);
  let [above, costs] = [new Uint32Array(columns), new Uint32Array(columns)];
  snippet.forEach((token, index) => {
    [above, costs] = [costs, above];
    const row = (index + 1) * columns;
    costs[0] = (index + 1) * COST.added;
    moves[row] = MOVE.added;
    for (let column = 1; column < columns; column++) {
      const both = (above[column - 1] as number) + (tokens[column - 1] === token ? 0 : COST.changed);
      const added = (above[column] as number) + COST.added;
      const cost = Math.min(both, added, (costs[column - 1] as number) + COST.omitted);
      costs[column] = cost;
      moves[row + column] = cost === both ? MOVE.both : cost === added ? MOVE.added : MOVE.omitted;
    }
  });

  const aligned = new Array<string | undefined>(snippet.length).fill(undefined);
  const end = costs.lastIndexOf(costs.reduce((least, cost) => Math.min(least, cost)));
  const agreeing: number[] = [];
  let omitted = 0;
  for (let [row, column] = [snippet.length, end]; row > 0; ) {
    const move = moves[row * columns + column];
    if (move !== MOVE.omitted) row--;
    if (move !== MOVE.added) column--;
    if (move === MOVE.omitted) omitted++;
    if (move === MOVE.both) aligned[row] = tokens[column];
    if (move === MOVE.both && aligned[row] === snippet[row]) agreeing.push(lines[column] as number);
  }
  return { lines: [agreeing.at(-1) ?? 0, agreeing[0] ?? 0], aligned, omitted };
}
