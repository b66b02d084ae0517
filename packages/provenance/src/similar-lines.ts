// Finds what became of a line after its code was edited.
import { bestBy, type LineRange, sum } from "@vital/model";
import { isWord, linesIn, squeezed, tokensOf } from "@vital/text";
import { diffArrays } from "diff";
import type { SearchableText } from "./searchable-text.ts";

const LEAST_LIKENESS = 0.4;
/** Aligning costs the square of this. */
const MOST_EDITS = 2000;

export interface SimilarLine {
  line: number;
  /** From 0 to 1. */
  likeness: number;
}

/** A line's words, and each two tokens in a row. */
const featuresOf = (tokens: string[]): Set<string> =>
  new Set([...tokens.filter(isWord), ...tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`)]);

/** By length, because a long name says more than `self` or a bracket. */
const weightOf = (features: Iterable<string>): number => sum([...features].map(({ length }) => length));

/** Which of these lines is most like some code, if any is like it. Of equals, the nearest to a line. */
export function mostSimilarLine(
  code: string,
  lines: number[],
  text: SearchableText,
  near: number,
): SimilarLine | undefined {
  const wanted = featuresOf(tokensOf(code));
  const total = weightOf(wanted);
  const scored = lines.map((line) => {
    const own = featuresOf(text.tokensOn(line));
    const shared = weightOf([...own].filter((feature) => wanted.has(feature)));
    return { line, likeness: (2 * shared) / (total + weightOf(own) || 1) };
  });
  const best = bestBy(scored, ({ likeness }) => likeness).filter(({ likeness }) => likeness >= LEAST_LIKENESS);
  return bestBy(best, ({ line }) => -Math.abs(line - near))[0];
}

/** An object's lines in one version of its file. */
export interface Extent {
  text: SearchableText;
  lines: LineRange;
}

/** Where some lines of an object are in a later version of it. Undefined if nothing like them is left. */
export function linesAfterEdit([first, last]: LineRange, before: Extent, after: Extent): LineRange | undefined {
  if (first <= before.lines[0] && before.lines[1] <= last) return after.lines;
  const codeOf = ({ text, lines }: Extent): string[] => linesIn(lines).map((line) => squeezed(text.line(line)));
  const changes = diffArrays(codeOf(before), codeOf(after), { maxEditLength: MOST_EDITS });
  const kept: number[] = [];
  const added = changes ? [] : linesIn(after.lines);
  let [old, next] = [before.lines[0], after.lines[0]];
  let near = next + first - old;
  for (const change of changes ?? []) {
    for (const _ of change.value) {
      if (old === first && !change.added) near = next;
      if (change.added) added.push(next);
      else if (!change.removed && first <= old && old <= last) kept.push(next);
      if (!change.added) old++;
      if (!change.removed) next++;
    }
  }
  const isWhole = kept.length === last - first + 1;
  const edited = (isWhole ? [] : [first, last]).flatMap((line) => {
    const isKept = kept.some((own) => squeezed(after.text.line(own)) === squeezed(before.text.line(line)));
    return isKept ? [] : (mostSimilarLine(before.text.line(line), added, after.text, near)?.line ?? []);
  });
  const ends = [kept[0] ?? [], kept.at(-1) ?? [], edited].flat();
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : undefined;
}
