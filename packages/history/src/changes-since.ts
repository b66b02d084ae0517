// Lists every commit that changed an object in a range of commits, through its moves and on both sides of a merge.
import type { Version } from "@vital/ingest/moves";
import { baseName, distinct, keyOf, objectId, shortName } from "@vital/model";
import { splitLines, textOf } from "@vital/text";
import { type Extent, extentByIndentation } from "./by-indentation.ts";
import type { CommitReader } from "./commit-reader.ts";
import { FileHistory, mayHave } from "./file-history.ts";
import type { CommittedVersion } from "./find-copy.ts";
import { isSameCode, predecessorOf } from "./walk-back.ts";

export interface Changes {
  /** Newest first. A merge counts only if no other commit does. */
  commits: string[];
  /** False if the clone lacks some of the range. */
  isWhole: boolean;
}

/** An object, and the lines of its file. Its text is as it was committed, secrets and all, and is only compared. */
interface Placed {
  version: Version;
  lines: string[];
}

/** Whether two versions differ in no more than whitespace and their own name. */
export function isSameButForName(old: Version, next: Version): boolean {
  const renamed = ({ text }: Version): { text: string } => ({
    text: text.replaceAll(shortName(old.name), shortName(next.name)),
  });
  return isSameCode(old, next) || isSameCode(renamed(old), renamed(next));
}

/** `version` is the object in the commit `from`. What `since` has too is left out. */
export async function changesSince(
  version: Version,
  from: string,
  since: string,
  reader: CommitReader,
): Promise<Changes> {
  const found: Record<"own" | "merges", string[]> = { own: [], merges: [] };
  const visited = new Set<string>();
  let isWhole = true;

  const walk = async ({ version: newest, commit: tip }: CommittedVersion): Promise<void> => {
    const file = await FileHistory.read(newest.path, `${since}..${tip}`, reader);
    const [first] = file.commits;
    if (!first) return;
    const byCommit = new Map([[first, placed(newest, newest, splitLines((await file.textAt(first)) ?? ""))]]);
    for (const [commit, parents] of file.parents) {
      const own = byCommit.get(commit);
      byCommit.delete(commit);
      if (!own || visited.has(`${commit} ${newest.id}`)) continue;
      visited.add(`${commit} ${newest.id}`);
      const earlier: [string, Placed][] = [];
      for (const parent of parents) {
        const seen = await findIn(await file.textAt(parent), own, reader);
        if (seen) earlier.push([parent, seen]);
      }
      const unchanged = earlier.filter(([, seen]) => isSameCode(seen.version, own.version)).slice(0, 1);
      for (const [parent, seen] of unchanged.length > 0 ? unchanged : earlier) byCommit.set(parent, seen);
      if (unchanged.length > 0) continue;
      const origin = earlier.length > 0 ? "none" : await originOf(own, commit, reader);
      if (origin === "unknown") isWhole = false;
      else if (origin === "none" || origin.isChanged) found[parents.length > 1 ? "merges" : "own"].push(commit);
      if (typeof origin !== "string") await walk(origin);
    }
  };
  await walk({ version, commit: from });
  return { commits: distinct(found.own.length > 0 ? found.own : found.merges), isWhole };
}

function placed(version: Version, { line, start, end }: Extent, lines: string[]): Placed {
  return { version: { ...version, line, start, end, text: textOf({ start, end }, lines) }, lines };
}

async function findIn(
  text: string | undefined,
  { version, lines: known }: Placed,
  reader: CommitReader,
): Promise<Placed | undefined> {
  if (text === undefined || !mayHave(text, version.id)) return undefined;
  const lines = splitLines(text);
  const extent =
    version.kind === "module"
      ? { line: 1, start: 1, end: lines.length }
      : (extentByIndentation(version, known, lines) ??
        (await reader.versionsOf(version.path, text)).find(({ id }) => id === version.id));
  return extent && placed(version, extent, lines);
}

type Origin = CommittedVersion & { isChanged: boolean };

async function originOf(own: Placed, commit: string, reader: CommitReader): Promise<Origin | "none" | "unknown"> {
  const moved = await inFileOfSameName(own, commit, reader);
  if (moved) return moved;
  const parsed =
    (await reader.versionsAt(own.version.path, commit)).find(({ id }) => id === own.version.id) ?? own.version;
  const origin = await predecessorOf(parsed, commit, reader);
  return typeof origin === "string" ? origin : { ...origin, isChanged: !isSameButForName(origin.version, parsed) };
}

/** Most objects move because their file does, and that takes no parser to see. */
async function inFileOfSameName(
  { version, lines: known }: Placed,
  commit: string,
  reader: CommitReader,
): Promise<Origin | undefined> {
  const [parent = ""] = await reader.parentsOf(commit);
  const changes = (parent && (await reader.changesBetween(parent, commit))) || [];
  const sameName = changes.filter(
    ({ path, before }) => before && path !== version.path && baseName(path) === baseName(version.path),
  );
  const [only] = sameName;
  if (!only || sameName.length > 1) return undefined;
  const linesAt = async (at: string): Promise<string[]> => splitLines((await reader.textAt(only.path, at)) ?? "");
  const [before, after] = [await linesAt(parent), await linesAt(commit)];
  const extent = extentByIndentation(version, known, before);
  if (!extent || after.includes(before[extent.line - 1] ?? "")) return undefined;
  const file = { repo: version.repo, path: only.path };
  const earlier = placed({ ...version, ...file, id: objectId(file, keyOf(version)) }, extent, before).version;
  return { version: earlier, commit: parent, isChanged: !isSameCode(earlier, version) };
}
