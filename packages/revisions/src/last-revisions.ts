import { blobsNamed, type Removal, removalsIn } from "@vital/git/revisions";
import { baseName, distinct } from "@vital/model";
import type { GitRepo } from "./git-repo.ts";
import type { Revision } from "./repo-at-commit.ts";

/** A search for text in any file reads each version that the commits changed. */
export const MOST_COMMITS_SEARCHED = { forPaths: 20_000, forText: 2000 };
const MOST_REVISIONS = 4;

/** Text that was taken out of a file, or else a file that was deleted. */
export interface Wanted {
  text?: string;
  /** A word that the file had too, or had in its path. */
  owner?: string;
  /** The file's path ends with one of these. */
  paths?: string[];
}

/** The commits just before something was removed. Newest first, and only a few: they are the likeliest to have had it last. */
export async function* lastRevisionsWith(wanted: Wanted, repo: GitRepo): AsyncGenerator<Revision> {
  const [{ text, paths }, { reader, record }] = [wanted, repo];
  const names = paths && distinct(paths.map(baseName));
  const search = { names, text, most: MOST_COMMITS_SEARCHED[paths ? "forPaths" : "forText"] };
  const given = new Set<string>();
  for await (const removal of removalsIn(reader.folder, reader.head, record.prefix, search)) {
    const { parent, path } = removal;
    if (given.has(parent) || (paths && !paths.some((own) => `/${path}`.endsWith(`/${own}`)))) continue;
    if (!(await tookOut(wanted, removal, repo))) continue;
    yield { repo, ref: parent.slice(0, 10), commit: parent };
    if (given.add(parent).size >= MOST_REVISIONS) return;
  }
}

async function tookOut({ text, owner }: Wanted, { commit, parent, path }: Removal, repo: GitRepo): Promise<boolean> {
  if (text === undefined) return true;
  const { reader, record } = repo;
  const isFewer = (before = "", after = ""): boolean =>
    timesIn(before, text) > timesIn(after, text) && (owner === undefined || timesIn(`${path} ${before}`, owner) > 0);
  const [before, after] = [
    await reader.textAt(record.prefix + path, parent),
    await reader.textAt(record.prefix + path, commit),
  ];
  if (!isFewer(before, after)) return false;
  // Again without the file's secrets, so that no answer tells whether one starts with some text.
  const blobs = await blobsNamed(
    reader.folder,
    [parent, commit].map((own) => `${own}:${record.prefix}${path}`),
  );
  const files = blobs.map((blob) => blob && { path, ...blob });
  await repo.read(files.flatMap((file) => file ?? []));
  const stored = files.map((file) => file && repo.storedText(file));
  return isFewer(...stored.map((own) => (typeof own === "string" ? own : "")));
}

/** A name counts only as a whole word. */
function timesIn(file: string, text: string): number {
  const parts = file.split(text);
  if (/\W/.test(text)) return parts.length - 1;
  return parts.slice(1).filter((after, index) => !/\w/.test(after.charAt(0) + (parts[index]?.slice(-1) ?? ""))).length;
}
