import { VitalError } from "@vital/model";
import { gitError } from "./explain-failure.ts";
import { formatOfClone, formatOfCommit, initClone } from "./init-clone.ts";
import { copyHistory, readPartialClone } from "./partial-clone.ts";
import { runFetch } from "./run-fetch.ts";
import { askGit } from "./run-git.ts";
import { type GitUrl, isGitUrl } from "./url.ts";

/** A short commit id or `main~2` means nothing to a server, and a plain web server cannot serve a shallow fetch. */
const NEEDS_HISTORY = /couldn't find remote ref|invalid refspec|not our ref|unadvertised object|shallow/;
/** A plain web server names no format, so git only fails on its ids. */
const OTHER_FORMAT = /mismatched algorithms|object format|bad revision '[\da-f]{40,64}'/;
const HISTORY_REF = "refs/vital/history";
const EVERY_REF = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", "+HEAD:refs/vital/default"];

export const findCommit = async (folder: string, ref: string): Promise<string | undefined> =>
  (await askGit(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`))?.trim();

export const unknownRevision = (ref: string, source: string): VitalError =>
  new VitalError("usage", `${source} has no revision "${ref}". Give --ref a branch, a tag or a commit.`);

const isShallow = async (clone: string): Promise<boolean> =>
  (await askGit(clone, "rev-parse", "--is-shallow-repository"))?.trim() === "true";

async function fetchEverything(clone: string, remote: GitUrl): Promise<string | undefined> {
  const deepening = (await isShallow(clone)) ? ["--unshallow"] : [];
  return runFetch(clone, remote, ["--prune", "--update-head-ok", ...deepening], EVERY_REF);
}

/** Brings a commit and all that led to it into a clone, from a URL or a partial clone's folder. */
export async function fetchHistory(clone: string, source: string, commit: string): Promise<void> {
  await initClone(clone, formatOfCommit(commit));
  const wasShallow = await isShallow(clone);
  if (!wasShallow && (await findCommit(clone, commit))) return;
  const partial = isGitUrl(source) ? undefined : await readPartialClone(source);
  if (partial) return copyHistory(clone, partial, commit);
  const remote = { url: source };
  let failure = await runFetch(clone, remote, wasShallow ? ["--unshallow"] : [], [`+${commit}:${HISTORY_REF}`]);
  if (failure && NEEDS_HISTORY.test(failure)) failure = await fetchEverything(clone, remote);
  if (failure) throw gitError(`fetch the history of ${source}`, failure);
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
  const failure = await runFetch(clone, remote, hasHistory ? [] : ["--depth=1"], [ref]);
  if (!failure || !NEEDS_HISTORY.test(failure)) return { failure, revision: "FETCH_HEAD" };
  return { failure: await fetchEverything(clone, remote), revision: ref.replace(/^HEAD\b/, "refs/vital/default") };
}
