// A move may take two commits: one adds the code, and one deletes it. Neither shows a move by itself.
import { mayHaveHeld, type Version } from "@vital/ingest/moves";
import { bestBy } from "@vital/model";
import { isRedacted } from "@vital/text";
import type { CommitReader } from "./commit-reader.ts";
import { linesOf } from "./counterpart.ts";

const FEWEST_LINES = 5;
const LEAST_SHARED = 0.8;
const MOST_FILES = 8;

/** A version, and a commit that has it. */
export interface CommittedVersion {
  version: Version;
  commit: string;
}

/** Tries each commit in turn. */
export async function findCopy(
  subject: Version,
  commits: string[],
  reader: CommitReader,
): Promise<CommittedVersion | undefined> {
  for (const commit of commits) {
    const version = await copyIn(subject, commit, reader);
    if (version) return { version, commit };
  }
  return undefined;
}

/** The one object in another file of a commit that has the subject's name and nearly all of its lines. */
async function copyIn(subject: Version, commit: string, reader: CommitReader): Promise<Version | undefined> {
  const lines = linesOf(subject.text);
  if (lines.size < FEWEST_LINES || subject.kind === "module") return undefined;
  const searchable = [...lines].filter((line) => !isRedacted(line));
  const [longest = ""] = bestBy(searchable, ({ length }) => Math.min(length, 200));
  const holders = await reader.filesHolding(longest, commit);
  const paths = holders.filter((path) => path !== subject.path && mayHaveHeld(path, subject));
  const copies: Version[] = [];
  for (const path of paths.length > MOST_FILES ? [] : paths) {
    for (const version of await reader.versionsAt(path, commit)) {
      if (version.name !== subject.name) continue;
      const own = linesOf(version.text);
      const shared = [...own].filter((line) => lines.has(line)).length;
      if (shared >= LEAST_SHARED * Math.max(own.size, lines.size)) copies.push(version);
    }
  }
  return copies.length === 1 ? copies[0] : undefined;
}
