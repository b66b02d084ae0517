import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGit } from "./run-git.ts";

/** No program of the repo's runs, and no file that its configuration names is opened. */
const PLAIN = ["--no-textconv", "--no-ignore-revs-file", "--no-progress"];
const SETTINGS = ["mailmap.file=", "mailmap.blob="];

export interface BlameRequest {
  commit: string;
  /** From `folder`. */
  path: string;
  /** From 1. */
  lines: ReadonlySet<number>;
  /** The ids of commits to see past. The clone must have them. */
  ignored: ReadonlySet<string>;
}

/**
 * The commit of each of some lines, by `git blame -w -M -C`. Where the clone lacks what would tell, a line is left out.
 * A shallow clone's oldest commits are credited with all that is older.
 */
export async function blameLines(folder: string, request: BlameRequest): Promise<Map<number, string>> {
  if (request.ignored.size === 0) return runBlame(folder, request, []);
  // A long list would not fit on a command line.
  const scratch = await mkdtemp(join(tmpdir(), "vital-blame-"));
  try {
    await writeFile(join(scratch, "ignored"), [...request.ignored].join("\n"));
    return await runBlame(folder, request, ["--ignore-revs-file", join(scratch, "ignored")]);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function runBlame(
  folder: string,
  { commit, path, lines }: BlameRequest,
  flags: string[],
): Promise<Map<number, string>> {
  // Not with -L: git knows a move by the length of what moved, so it would miss that of a few lines. Instead, it is
  // stopped once it has said enough.
  const words = ["blame", "--incremental", "-w", "-M", "-C", ...PLAIN, ...flags, commit, "--", path];
  const git = startGit(folder, words, { settings: SETTINGS });
  const commits = new Map<number, string>();
  let unfinished = "";
  while (commits.size < lines.size) {
    const chunk = await git.read();
    if (!chunk) break;
    const rows = (unfinished + chunk.toString("latin1")).split("\n");
    unfinished = rows.pop() ?? "";
    for (const row of rows) {
      const [, id = "", first = 0, count = 0] = /^([\da-f]{40,64}) \d+ (\d+) (\d+)$/.exec(row) ?? [];
      for (let line = Number(first); line < Number(first) + Number(count); line++) {
        if (lines.has(line)) commits.set(line, id);
      }
    }
  }
  await git.stop();
  return commits;
}
