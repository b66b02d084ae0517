// Finds what an object was called on the other side of the commit that added or removed it.
import { mayHaveHeld, pairMoves, type Version } from "@vital/ingest/moves";
import { keyOf } from "@vital/model";
import { splitLines } from "@vital/text";
import type { CommitReader, FileChange } from "./commit-reader.ts";

const MOST_FILES_READ = 4000;
const MOST_FILES_PARSED = 8;

type Side = "before" | "after";

export interface CommitStep {
  parent: string;
  commit: string;
  /** The side on which the object is looked for. */
  to: Side;
}

/** `unknown` if the clone lacks what would tell. */
export async function counterpartOf(
  subject: Version,
  { parent, commit, to }: CommitStep,
  reader: CommitReader,
): Promise<Version | "none" | "unknown"> {
  const all = await reader.changesBetween(parent, commit);
  const own = all?.find(({ path }) => path === subject.path);
  if (!all || !own) return all ? "none" : "unknown";
  const from = to === "before" ? "after" : "before";
  const renamed = own[to] ? [] : all.filter((change) => !change[from] && change[to] === own[from]);
  const same = await inRenamedFile(subject, renamed, to, reader);
  if (same) return same;
  // Files that came or went first: in a commit too large to read, they are the likeliest.
  const others = all
    .filter((change) => change !== own && change[to] && mayHaveHeld(change.path, subject))
    .sort((a, b) => Number(Boolean(a.before && a.after)) - Number(Boolean(b.before && b.after)))
    .slice(0, MOST_FILES_READ);
  const blobs = new Map(
    [own, ...others].flatMap(({ path, before, after }) =>
      [before ?? [], after ?? []].flat().map((blob) => [blob, path]),
    ),
  );
  const texts = await reader.texts(blobs);
  const textOf = (change: FileChange, side: Side): string => texts.get(change[side] ?? "") ?? "";

  const [objectLines, fileLines] = [linesOf(subject.text), linesOf(textOf(own, from))];
  const likeliest = others
    .map((change) => {
      const had = linesOf(textOf(change, from));
      const moved = [...linesOf(textOf(change, to))].filter((line) => !had.has(line));
      const fractionOf = (lines: Set<string>): number => moved.filter((line) => lines.has(line)).length / lines.size;
      return { change, score: fractionOf(objectLines) + fractionOf(fileLines) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FILES_PARSED);

  const versions: Record<Side, Version[]> = { before: [], after: [] };
  for (const change of [own, ...likeliest.map(({ change }) => change)]) {
    for (const side of ["before", "after"] as const) {
      if (change[side])
        versions[side] = versions[side].concat(await reader.versionsOf(change.path, textOf(change, side)));
    }
  }
  const successors = pairMoves(without(versions.before, versions.after), without(versions.after, versions.before));
  const id = to === "after" ? successors.get(subject.id) : [...successors].find(([, next]) => next === subject.id)?.[0];
  return versions[to].find((version) => version.id === id) ?? (texts.size < blobs.size ? "unknown" : "none");
}

/** If one file has the very content that the subject's had, no other need be read. Empty files are alike by chance. */
async function inRenamedFile(
  subject: Version,
  files: FileChange[],
  side: Side,
  reader: CommitReader,
): Promise<Version | undefined> {
  const [file] = files;
  if (!file || files.length > 1 || !subject.text.trim() || !mayHaveHeld(file.path, subject)) return undefined;
  const [text = ""] = (await reader.texts(new Map([[file[side] ?? "", file.path]]))).values();
  return (await reader.versionsOf(file.path, text)).find((version) => keyOf(version) === keyOf(subject));
}

export const linesOf = (text: string): Set<string> => new Set(splitLines(text).flatMap((line) => line.trim() || []));

function without(versions: Version[], others: Version[]): Version[] {
  const ids = new Set(others.map(({ id }) => id));
  return versions.filter(({ id }) => !ids.has(id));
}
