import { familyOf } from "@vital/languages/profiles";
import { distinctBy, type GraphObject, VitalError } from "@vital/model";
import type { Lookup } from "../lookup.ts";
import { isFound } from "../match.ts";
import type { ObjectSpan } from "../objects-at.ts";
import { plainText } from "../plain-text.ts";
import { type ChangedFiles, changedFilesOf } from "./changed-files.ts";
import { withContainedText } from "./contained-text.ts";
import { isWholeFile, locateDiff } from "./locate-diff.ts";
import { type OtherSide, otherSidesOf } from "./other-side.ts";
import { type Hunk, readDiff } from "./read-diff.ts";

const MISSES_NAMED = 5;

export interface DiffTargets {
  /** Those of the index. */
  objects: GraphObject[];
  /** Their changed lines: one span for each hunk and object. */
  spans: ObjectSpan[];
  otherSides: OtherSide[];
  changedFiles(): Promise<ChangedFiles>;
  notes: string[];
  cut: string[];
}

/** The objects that a diff changes. An empty text is a diff with no change, as `git diff` prints it. */
export async function findDiffTargets(diff: string, lookup: Lookup): Promise<DiffTargets> {
  const hunks = withContainedText(readDiff(plainText(diff)));
  if (hunks.length === 0 && diff.trim()) {
    throw new VitalError("usage", 'This is not a unified diff. Make one with "git diff" or "diff -u".');
  }
  const { parts, cut } = await locateDiff(hunks, lookup);
  const spans = parts.flatMap(({ matches }) => matches.flatMap((match) => match.spans));
  const otherSides = await otherSidesOf(hunks, parts, lookup);
  const made = otherSides.filter((file) => familyOf(file.path)).map(({ path }) => `/${path}`);
  const isMade = (hunk?: Hunk): boolean =>
    hunk !== undefined && isWholeFile(hunk) && made.some((path) => `/${hunk.paths[0]}`.endsWith(path));
  const missed = parts.filter((part, index) => !isFound(part) && !isMade(hunks[index]));
  const notes = [
    ...(hunks.length === 0 ? ["The diff is empty."] : []),
    ...missed.slice(0, MISSES_NAMED).map(({ text, note }) => `${text} was left out: ${note}.`),
    ...(missed.length > MISSES_NAMED ? [`So were ${missed.length - MISSES_NAMED} more hunks.`] : []),
  ];
  const objects = distinctBy(
    spans.map(({ object }) => object),
    ({ id }) => id,
  );
  return { objects, spans, otherSides, changedFiles: () => changedFilesOf(hunks, parts, lookup), notes, cut };
}
