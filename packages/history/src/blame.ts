// Finds the commit of each matched line.
import { blameLines, shallowCommits } from "@vital/git";
import { redacted, type Version } from "@vital/ingest/moves";
import type { LineRange, RepoRecord } from "@vital/model";
import { isRedacted, linesIn, splitLines } from "@vital/text";
import { blameText } from "./blame-text.ts";
import type { CommitReader } from "./commit-reader.ts";
import { ignoredCommits } from "./ignored-commits.ts";
import { matchLines } from "./match-lines.ts";

/** Some lines of an object, as they are indexed. */
export interface MatchedLines {
  lines: LineRange;
  /** Where the object starts. */
  start: number;
  file: { path: string; lines: readonly string[]; dirty: boolean };
}

/**
 * What is known of one line. `older`: it was there by the oldest commit of a shallow clone. `secret`: it is redacted,
 * so it cannot be compared with the commit's. `unknown`: the clone lacks what would tell.
 */
export type LineBlame = { is: "written" | "older"; commit: string } | { is: "uncommitted" | "secret" | "unknown" };

/** Some indexed lines, each with its number in a committed file, or with why it has none. */
export interface CommittedLines {
  path: string;
  lines: Map<number, number | LineBlame>;
}

/** `object` has the object's redacted text, and its version in the indexed commit. */
export async function committedLinesOf(
  { lines, start, file }: MatchedLines,
  object: { text: string; committed?: Version },
  { prefix, redact }: Pick<RepoRecord, "prefix" | "redact">,
  reader: CommitReader,
): Promise<CommittedLines> {
  const path = prefix + file.path;
  // An empty file's module has a line that git does not count.
  const matched = file.lines.length > 1 || file.lines[0] ? linesIn(lines) : [];
  if (!file.dirty) return { path, lines: new Map(matched.map((line) => [line, line])) };
  const { committed } = object;
  /** The two texts start at these lines of their files. */
  const compare = (
    later: readonly string[],
    earlier: string[],
    [laterStart, earlierStart] = [1, 1],
  ): CommittedLines => {
    const origins = matchLines(later, earlier);
    const originOf = (index: number): number | LineBlame => {
      const origin = origins[index];
      if (origin === undefined) return { is: "uncommitted" };
      return isRedacted(later[index] ?? "") ? { is: "secret" } : origin + earlierStart;
    };
    return {
      path: committed?.path ?? path,
      lines: new Map(matched.map((line) => [line, originOf(line - laterStart)])),
    };
  };
  // It has moved to this file since the commit.
  if (committed && committed.path !== path)
    return compare(splitLines(object.text), splitLines(committed.text), [start, committed.start]);
  const text = await reader.textAt(path, reader.head);
  if (text === undefined) return compare(file.lines, []);
  return compare(file.lines, splitLines(redact === false ? text : redacted(text, path)));
}

/** Takes a committed file and some of its lines, and gives what is known of each. */
export type Blamer = (path: string, lines: Set<number>) => Promise<(line: number) => LineBlame>;

export async function blamerOf(prefix: string, reader: CommitReader): Promise<Blamer> {
  const [ignored, shallow] = await Promise.all([ignoredCommits(prefix, reader), shallowCommits(reader.folder)]);
  return async (path, lines) => {
    if (lines.size === 0) return () => ({ is: "unknown" });
    const request = { commit: reader.head, path, lines, ignored };
    const isPlain = await reader.hasPlainLines(path, reader.head);
    const commits = await (isPlain ? blameLines(reader.root, request) : blameText(request, reader));
    const [credited, boundaries] = [new Set(commits.values()), new Set<string>()];
    // A clone that is just deep enough lists its first commit as shallow too.
    for (const commit of shallow) {
      if (credited.has(commit) && (await reader.parentsOf(commit)).length > 0) boundaries.add(commit);
    }
    return (line) => {
      const commit = commits.get(line);
      return commit ? { is: boundaries.has(commit) ? "older" : "written", commit } : { is: "unknown" };
    };
  };
}
