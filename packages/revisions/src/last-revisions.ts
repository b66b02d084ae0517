import { blobsNamed, removalsIn } from "@vital/git/revisions";
import { baseName, distinct } from "@vital/model";
import type { GitRepo } from "./git-repo.ts";
import type { Revision } from "./repo-at-commit.ts";

/** A search for text in any file reads each version that the commits changed. */
export const MOST_COMMITS_SEARCHED = { forPaths: 20_000, forText: 2000 };
const MOST_REVISIONS = 4;

/**
 * The commits just before some text was taken out of a file, or else before one of the files was deleted. Newest first,
 * and only a few: they are the likeliest to have had the code last.
 */
export async function* lastRevisionsWith(
  { text, paths }: { text?: string; paths?: string[] },
  repo: GitRepo,
): AsyncGenerator<Revision> {
  const { reader, record } = repo;
  const names = paths && distinct(paths.map(baseName));
  const most = MOST_COMMITS_SEARCHED[paths ? "forPaths" : "forText"];
  const given = new Set<string>();
  for await (const { commit, parent, path } of removalsIn(reader.folder, reader.head, record.prefix, {
    names,
    text,
    most,
  })) {
    if (given.has(parent) || (paths && !paths.some((own) => `/${path}`.endsWith(`/${own}`)))) continue;
    const [before = 0, after = 0] = text === undefined ? [1] : await timesIn([parent, commit], path, text, repo);
    if (before <= after) continue;
    yield { repo, ref: parent.slice(0, 10), commit: parent };
    if (given.add(parent).size >= MOST_REVISIONS) return;
  }
}

/** Counted without the file's secrets, so that no answer tells whether one starts with some text. */
async function timesIn(commits: string[], path: string, text: string, repo: GitRepo): Promise<number[]> {
  const blobs = await blobsNamed(
    repo.reader.folder,
    commits.map((commit) => `${commit}:${repo.record.prefix}${path}`),
  );
  const files = blobs.map((blob) => blob && { path, ...blob });
  await repo.read(files.flatMap((file) => file ?? []));
  return files.map((file) => {
    const stored = file && repo.storedText(file);
    return typeof stored === "string" ? stored.split(text).length - 1 : 0;
  });
}
