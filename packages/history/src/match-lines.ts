// Pairs the lines of two versions of a text, whitespace aside.
import { groupBy } from "@vital/model";
import { isWord, squeezed, tokensOf } from "@vital/text";
import { diffArrays } from "diff";

/** As for git, fewer letters and digits than this are alike by chance, and no sign of a move. */
const FEWEST_MOVED_CHARACTERS = 20;
/** The time of a diff grows with the square of this. Past it, only runs of lines are paired, as moves are. */
const MOST_EDITS = 2000;
const MOST_PLACES_TRIED = 50;

/** For each line of the later version, the index of the earlier one's line that it was, if any. */
export type LineOrigins = (number | undefined)[];

export function matchLines(later: readonly string[], earlier: readonly string[]): LineOrigins {
  const [after, before] = [later.map(squeezed), earlier.map(squeezed)];
  const origins: LineOrigins = after.map(() => undefined);
  // Lines that only one side has would slow the diff, and cannot change it.
  const [ours, theirs] = [indexesShared(after, before), indexesShared(before, after)];
  const comparator = (old: number, next: number): boolean => before[old] === after[next];
  let [old, next] = [0, 0];
  for (const { added, removed, count } of diffArrays(theirs, ours, { comparator, maxEditLength: MOST_EDITS }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      origins[ours[next + step] as number] = theirs[old + step];
    if (!added) old += count;
    if (!removed) next += count;
  }
  addMoves(origins, after, before);
  return origins;
}

function indexesShared(lines: string[], others: string[]): number[] {
  const shared = new Set(others);
  return lines.flatMap((line, index) => (shared.has(line) ? index : []));
}

function addMoves(origins: LineOrigins, after: string[], before: string[]): void {
  const taken = new Set(origins);
  const places = groupBy(
    [...before.keys()].filter((index) => !taken.has(index)),
    (index) => before[index],
  );
  const lengthAt = (next: number, old: number): number => {
    const isFree = (step: number): boolean => origins[next + step] === undefined && !taken.has(old + step);
    let length = 0;
    while (next + length < after.length && isFree(length) && after[next + length] === before[old + length]) length++;
    return length;
  };
  for (const [next, line] of after.entries()) {
    const runs = (places.get(line) ?? [])
      .slice(0, MOST_PLACES_TRIED)
      .map((old) => ({ old, length: lengthAt(next, old) }));
    const [{ old, length } = { old: 0, length: 0 }] = runs.sort((a, b) => b.length - a.length);
    const moved = after.slice(next, next + length).join("");
    if (moved.replace(/[^\p{L}\p{N}]/gu, "").length < FEWEST_MOVED_CHARACTERS) continue;
    for (let step = 0; step < length; step++) {
      origins[next + step] = old + step;
      taken.add(old + step);
    }
  }
}

/** For a line that was rewritten: of those that the rewrite replaced, the one that shares most of its words. */
export function likeliestOrigin(
  index: number,
  origins: LineOrigins,
  later: readonly string[],
  earlier: readonly string[],
): number | undefined {
  const words = new Set(tokensOf(later[index] ?? "").filter(isWord));
  const above = origins.findLast((origin, at) => at < index && origin !== undefined) ?? -1;
  const below = origins.find((origin, at) => at > index && origin !== undefined) ?? earlier.length;
  const replaced = earlier.slice(above + 1, below);
  const shared = replaced.map((line) => new Set(tokensOf(line).filter((word) => words.has(word))).size);
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return replaced.length > 0 ? above + 1 + shared.indexOf(most) : undefined;
}
