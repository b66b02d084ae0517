import { VitalError } from "@vital/model";
import { explainFailure } from "./complaints.ts";
import { formatOfClone, formatOfCommit, initClone } from "./init-clone.ts";
import { copyHistory, readPartialClone } from "./partial-clone.ts";
import { runFetch } from "./run-fetch.ts";
import { askGit } from "./run-git.ts";
import { type GitUrl, isGitUrl } from "./url.ts";

/** A short commit id or `main~2` means nothing to a server, and a plain web server cannot cut history. */
const NEEDS_HISTORY = /couldn't find remote ref|invalid refspec|not our ref|unadvertised object|shallow/;
/** A plain web server names no format, so git only stumbles over its ids. */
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

/** Brings a commit and all that led to it into a clone, from a URL or a partial clone's folder. Says why, if that fails. */
export async function fetchHistory(clone: string, source: string, commit: string): Promise<string | undefined> {
  try {
    await initClone(clone, formatOfCommit(commit));
    const isCut = await isShallow(clone);
    if (!isCut && (await findCommit(clone, commit))) return undefined;
    const partial = isGitUrl(source) ? undefined : await readPartialClone(source);
    if (partial) return await copyHistory(clone, partial, commit).then(() => undefined);
    const remote = { url: source };
    let complaint = await runFetch(clone, remote, isCut ? ["--unshallow"] : [], [`+${commit}:${HISTORY_REF}`]);
    if (complaint && NEEDS_HISTORY.test(complaint)) complaint = await fetchEverything(clone, remote);
    return complaint && explainFailure(`fetch the history of ${source}`, complaint);
  } catch (error) {
    if (error instanceof VitalError) return error.message;
    throw error;
  }
}

/** Brings one revision into a clone, with no history if that can be helped. Gives its commit. */
export async function fetchRevision(clone: string, remote: GitUrl, ref: string): Promise<string> {
  const format = await formatOfClone(clone);
  await initClone(clone, format);
  let { complaint, revision } = await fetchRef(clone, remote, ref);
  // To ask for the remote's format first would cost every other repo a second connection.
  if (complaint && OTHER_FORMAT.test(complaint)) {
    await initClone(clone, format === "sha1" ? "sha256" : "sha1");
    ({ complaint, revision } = await fetchRef(clone, remote, ref));
  }
  if (complaint?.includes("remote ref HEAD")) throw unknownRevision(ref, remote.url);
  if (complaint) throw new VitalError("failure", explainFailure(`fetch ${remote.url}`, complaint));
  const commit = await findCommit(clone, revision);
  if (!commit) throw unknownRevision(ref, remote.url);
  return commit;
}

/** `revision` is what the clone then calls it. */
async function fetchRef(clone: string, remote: GitUrl, ref: string): Promise<{ complaint?: string; revision: string }> {
  // Cutting a clone that has history would throw away what was fetched on purpose.
  const hasHistory = (await findCommit(clone, HISTORY_REF)) !== undefined;
  const complaint = await runFetch(clone, remote, hasHistory ? [] : ["--depth=1"], [ref]);
  if (!complaint || !NEEDS_HISTORY.test(complaint)) return { complaint, revision: "FETCH_HEAD" };
  return { complaint: await fetchEverything(clone, remote), revision: ref.replace(/^HEAD\b/, "refs/vital/default") };
}
