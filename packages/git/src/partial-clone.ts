// A partial clone cannot be fetched from, and to fill its gaps would write to it and obey its configuration. So what it
// has is copied into Vital's clone, and the rest is fetched there from its remote.
import { readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { distinct } from "@vital/model";
import { schemeOf } from "@vital/text";
import { gitError } from "./explain-failure.ts";
import { formatOfCommit, initClone } from "./init-clone.ts";
import { readRemotes } from "./remotes.ts";
import { runFetch } from "./run-fetch.ts";
import { askGit, type GitOptions, runGit } from "./run-git.ts";
import { listTags } from "./tags.ts";
import { type GitUrl, parseGitUrl } from "./url.ts";

export interface PartialClone {
  source: string;
  /** The folder that holds its objects. */
  store: string;
  /** Where it gets what it lacks. */
  remote: GitUrl;
}

/** Undefined for any other checkout. */
export async function readPartialClone(source: string): Promise<PartialClone | undefined> {
  const url = (await readRemotes(source)).find(({ isPromisor }) => isPromisor)?.url;
  if (url === undefined) return undefined;
  const [store = "", top = ""] =
    (await askGit(source, "rev-parse", "--git-common-dir", "--show-cdup"))?.split("\n") ?? [];
  // As for git, a colon before any slash makes it SSH's `host:path`.
  const isPath = !/^[^/]{2,}:/.test(url);
  const remote = schemeOf(url)
    ? parseGitUrl(url)
    : { url: isPath ? pathToFileURL(resolve(source, top, url)).href : url };
  return { source, store: resolve(source, store), remote };
}

/** Brings a commit into a clone, without its history. */
export async function copyRevision(clone: string, from: PartialClone, commit: string): Promise<void> {
  await initClone(clone, formatOfCommit(commit));
  if ((await askGit(clone, "cat-file", "-e", commit)) !== undefined) return;
  await copyObjects(clone, from, [commit], ["--no-walk"]);
  await writeShallow(clone, [...(await shallowIn(join(clone, ".git"))), commit]);
}

/** Brings commits or tags into a clone, with as much of their history as the partial clone has commits for. */
export async function copyHistory(clone: string, from: PartialClone, ids: string[]): Promise<void> {
  const [ours, theirs] = await Promise.all([shallowIn(join(clone, ".git")), shallowIn(from.store)]);
  const copied = new Set(await copyObjects(clone, from, ids));
  await writeShallow(clone, [...ours.filter((id) => !copied.has(id)), ...theirs.filter((id) => copied.has(id))]);
}

/** Gives a clone the same tags as the partial clone has, with their history. */
export async function copyTags(clone: string, from: PartialClone): Promise<void> {
  const idsIn = async (folder: string): Promise<Map<string, string>> =>
    new Map((await listTags(folder)).map(({ name, id }) => [`refs/tags/${name}`, id]));
  const [ours, theirs] = await Promise.all([idsIn(clone), idsIn(from.source)]);
  const added = [...theirs].filter(([ref, id]) => ours.get(ref) !== id);
  const deletions = [...ours.keys()].filter((ref) => !theirs.has(ref)).map((ref) => `delete ${ref}`);
  const ids = added.map(([, id]) => id);
  if (ids.length > 0) await copyHistory(clone, from, ids);
  // Apart, since one transaction cannot replace `v1` by `v1/rc`.
  for (const commands of [deletions, added.map(([ref, id]) => `update ${ref} ${id}`)]) {
    if (commands.length === 0) continue;
    const { failure } = await runGit(clone, ["update-ref", "--stdin"], { input: asLines(commands) });
    if (failure) throw gitError(`copy the tags of ${from.source}`, failure);
  }
}

/** Gives the ids of all the objects that `rev-list` reaches from these ones. */
async function copyObjects(clone: string, from: PartialClone, tips: string[], flags: string[] = []): Promise<string[]> {
  const { source, store } = from;
  const git = async (words: string[], options: GitOptions): Promise<string[]> => {
    const { output, failure } = await runGit(clone, words, options);
    if (failure !== undefined) throw gitError(`read ${source}`, failure);
    return output.split("\n").filter(Boolean);
  };
  const missingAmong = async (ids: string[]): Promise<string[]> =>
    (await git(["cat-file", "--batch-check"], { input: asLines(ids) })).flatMap(
      (row) => /^(\w+) missing$/.exec(row)?.[1] ?? [],
    );
  const env = {
    // Quoted, since a colon would part it in two.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(store, "objects")),
    GIT_SHALLOW_FILE: join(store, "shallow"),
  };
  const listing = ["rev-list", "--objects", "--no-object-names", "--missing=print", ...flags, "--stdin"];
  const rows = await git(listing, { env, input: asLines(tips) });
  const present = rows.filter((row) => !row.startsWith("?"));
  const missing = await missingAmong(rows.flatMap((row) => /^\?(\w+)/.exec(row)?.[1] ?? []));

  // Commits come last, so that a clone which has one has its files too.
  if (missing.length > 0) await fetchObjects(clone, from, missing);
  const wanted = await missingAmong(present);
  if (wanted.length > 0)
    await git(["pack-objects", "--quiet", "--window=0", ".git/objects/pack/pack"], { env, input: asLines(wanted) });
  return present;
}

async function fetchObjects(clone: string, { source, remote }: PartialClone, ids: string[]): Promise<void> {
  // Told of the clone's commits, the server would leave out what it takes them to hold. No ref leads to these yet, so no maintenance may run.
  const settings = ["fetch.negotiationAlgorithm=noop", "maintenance.auto=false"];
  const input = asLines(ids);
  const failure = await runFetch(clone, remote, ["--no-write-fetch-head", "--stdin"], [], { settings, input });
  const action = `fetch what the partial clone ${source} lacks from ${remote.url}`;
  if (failure) throw gitError(action, failure);
}

const asLines = (ids: string[]): string => ids.map((id) => `${id}\n`).join("");

/** The commits whose parents a repository lacks. */
export const shallowIn = async (gitFolder: string): Promise<string[]> =>
  (await readFile(join(gitFolder, "shallow"), "utf8").catch(() => "")).split("\n").filter(Boolean);

function writeShallow(clone: string, commits: string[]): Promise<void> {
  const file = join(clone, ".git/shallow");
  return commits.length > 0 ? writeFile(file, asLines(distinct(commits))) : rm(file, { force: true });
}
