import { VitalError } from "@vital/model";
import { gitError } from "./explain-failure.ts";
import { formatOfClone, formatOfCommit, initClone } from "./init-clone.ts";
import { copyHistory, copyTags, readPartialClone } from "./partial-clone.ts";
import { runFetch } from "./run-fetch.ts";
import { askGit } from "./run-git.ts";
import { type GitUrl, isGitUrl } from "./url.ts";

/** A short commit id or `main~2` means nothing to a server, and a plain web server cannot serve a shallow fetch. */
const NEEDS_HISTORY = /couldn't find remote ref|invalid refspec|not our ref|unadvertised object|shallow/;
/** A plain web server names no format, so git only fails on its ids. */
const OTHER_FORMAT = /mismatched algorithms|object format|bad revision '[\da-f]{40,64}'/;
/** The last commit whose history was fetched. A clone that has this gets the tags with every fetch. */
const HISTORY_REF = "refs/vital/history-with-tags";
const FULL_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/i;
const EVERY_TAG = "+refs/tags/*:refs/tags/*";
const EVERY_REF = ["+refs/heads/*:refs/heads/*", EVERY_TAG, "+HEAD:refs/vital/default"];

export const findCommit = async (folder: string, ref: string): Promise<string | undefined> =>
  (await askGit(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`))?.trim();

export const unknownRevision = (ref: string, source: string): VitalError =>
  new VitalError("usage", `${source} has no revision "${ref}". Give --ref a branch, a tag or a commit.`);

export const isShallow = async (clone: string): Promise<boolean> =>
  (await askGit(clone, "rev-parse", "--is-shallow-repository"))?.trim() === "true";

async function fetchEverything(clone: string, remote: GitUrl, signal?: AbortSignal): Promise<string | undefined> {
  const deepening = (await isShallow(clone)) ? ["--unshallow"] : [];
  return runFetch(clone, remote, ["--prune", "--update-head-ok", ...deepening], EVERY_REF, { signal });
}

/**
 * Brings a commit, all that led to it and the tags into a clone, from a URL or a partial clone's folder. It does not ask
 * the remote again for a commit that it has, so the tags are as old as the last fetch.
 */
export async function fetchHistory(clone: string, source: string, commit: string, signal?: AbortSignal): Promise<void> {
  await initClone(clone, formatOfCommit(commit));
  const [wasShallow, hasCommit, last, partial] = await Promise.all([
    isShallow(clone),
    findCommit(clone, commit),
    findCommit(clone, HISTORY_REF),
    isGitUrl(source) ? undefined : readPartialClone(source),
  ]);
  const isWhole = !wasShallow && hasCommit;
  if (partial) {
    if (!isWhole) await copyHistory(clone, partial, [commit]);
    return copyTags(clone, partial);
  }
  // A remote that is shallow itself never makes the clone whole.
  if (last === commit || (last && isWhole)) return;
  const remote = { url: source };
  const flags = ["--prune", ...(wasShallow ? ["--unshallow"] : [])];
  let failure = await runFetch(clone, remote, flags, [commit, EVERY_TAG], { signal });
  if (failure && NEEDS_HISTORY.test(failure) && !signal?.aborted)
    failure = await fetchEverything(clone, remote, signal);
  if (failure && signal?.aborted)
    throw new VitalError(
      "failure",
      `The history of ${source} takes long to fetch. Add --history to wait for it, once.`,
    );
  if (failure) throw gitError(`fetch the history of ${source}`, failure);
  await askGit(clone, "update-ref", HISTORY_REF, commit);
}

/** Brings a remote's branches and tags into a clone that has its history, and a commit that none of them leads to. */
export async function fetchBranches(clone: string, source: string, wanted: string): Promise<void> {
  const failure = await fetchEverything(clone, { url: source });
  if (failure) throw gitError(`fetch ${source}`, failure);
  // If the server refuses, the caller finds that there is no such revision.
  if (FULL_ID.test(wanted) && !(await findCommit(clone, wanted))) await runFetch(clone, { url: source }, [], [wanted]);
}

/** Brings one revision into a clone, with no history if that can be helped. Gives its commit. */
export async function fetchRevision(clone: string, remote: GitUrl, ref: string): Promise<string> {
  const format = await formatOfClone(clone);
  await initClone(clone, format);
  let { failure, revision } = await fetchRef(clone, remote, ref);
  // To ask for the remote's format first would cost every other repo a second connection.
  if (failure && OTHER_FORMAT.test(failure)) {
    await initClone(clone, format === "sha1" ? "sha256" : "sha1");
    ({ failure, revision } = await fetchRef(clone, remote, ref));
  }
  if (failure?.includes("remote ref HEAD")) throw unknownRevision(ref, remote.url);
  if (failure) throw gitError(`fetch ${remote.url}`, failure);
  const commit = await findCommit(clone, revision);
  if (!commit) throw unknownRevision(ref, remote.url);
  return commit;
}

/** `revision` is what the clone then calls it. */
async function fetchRef(clone: string, remote: GitUrl, ref: string): Promise<{ failure?: string; revision: string }> {
  // Making it shallow would throw away history that was fetched on purpose.
  const hasHistory = (await findCommit(clone, HISTORY_REF)) !== undefined;
  const failure = await (hasHistory
    ? runFetch(clone, remote, ["--prune"], [ref, EVERY_TAG])
    : runFetch(clone, remote, ["--depth=1"], [ref]));
  if (!failure || !NEEDS_HISTORY.test(failure)) return { failure, revision: "FETCH_HEAD" };
  return { failure: await fetchEverything(clone, remote), revision: ref.replace(/^HEAD\b/, "refs/vital/default") };
}
