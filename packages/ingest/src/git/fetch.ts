import { VitalError, withoutCredentials } from "@vital/model";
import { askGit, type GitOptions, runGit } from "./run-git.ts";
import { type GitUrl, type Login, PROTOCOLS, parseGitUrl } from "./url.ts";

/** Reads the login from the environment, which unlike a command line is not shown to other users. */
const HELPER = `!f() { printf 'username=%s\\npassword=%s\\n' "$VITAL_GIT_USERNAME" "$VITAL_GIT_PASSWORD"; }; f`;
const GIVE_UP_WHEN_SILENT = ["http.lowSpeedLimit=1", "http.lowSpeedTime=120"];
/** A short commit id or `main~2` means nothing to a server, and a plain web server cannot cut history. */
const NEEDS_HISTORY = /couldn't find remote ref|invalid refspec|not our ref|unadvertised object|shallow/;
const NO_ROOM = /no space left|out of diskspace|quota exceeded|file too large/i;
const HISTORY_REF = "refs/vital/history";
const EVERY_REF = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", "+HEAD:refs/vital/default"];

/** `VITAL_GIT_CREDENTIALS` holds addresses with logins, as in git's own store: `https://user:token@host`. */
function configuredLogin(url: string): Login | undefined {
  const entries = (process.env.VITAL_GIT_CREDENTIALS ?? "").split(/\s+/).filter((entry) => URL.canParse(entry));
  return entries.map(parseGitUrl).find((entry) => url.startsWith(entry.url.replace(/\/*$/, "/")))?.login;
}

function optionsFor({ url, login = configuredLogin(url) }: GitUrl): GitOptions {
  const env = { GIT_ALLOW_PROTOCOL: PROTOCOLS.join(":"), GIT_TERMINAL_PROMPT: "0" };
  // Upkeep in the background would outlive the loan of the clone.
  const settings = [...GIVE_UP_WHEN_SILENT, "gc.autoDetach=false", "maintenance.autoDetach=false"];
  if (!login) return { env, settings };
  return {
    env: { ...env, VITAL_GIT_USERNAME: login.username, VITAL_GIT_PASSWORD: login.password },
    // Other helpers would save the login, and a redirect to another host must not be given it.
    settings: [...settings, "credential.helper=", `credential.${new URL(url).origin}.helper=${HELPER}`],
  };
}

/** git's own words for what went wrong, on one line. */
export function causeIn(complaint: string): string {
  const lines = complaint.split(/\r?\n/).filter((line) => line.trim() && !/^(hint|warning|remote):/i.test(line));
  return withoutCredentials((lines[0] ?? complaint).replace(/^(fatal|error): /, "").trim());
}

/** Undefined unless git, or the system, complained that a clone has no room. */
export const remedyForDisk = (complaint: string): string | undefined =>
  NO_ROOM.test(complaint) ? "Free some disk space, or set VITAL_CACHE to a folder that has more." : undefined;

export const findCommit = async (folder: string, ref: string): Promise<string | undefined> =>
  (await askGit(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`))?.trim();

export const unknownRevision = (ref: string, source: string): VitalError =>
  new VitalError("usage", `${source} has no revision "${ref}". Give --ref a branch, a tag or a commit.`);

const isShallow = async (clone: string): Promise<boolean> =>
  (await askGit(clone, "rev-parse", "--is-shallow-repository"))?.trim() === "true";

/** Gives git's complaint, if it has one. */
async function fetch(clone: string, remote: GitUrl, flags: string[], refs: string[]): Promise<string | undefined> {
  const words = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...flags, "--", remote.url, ...refs];
  return (await runGit(clone, words, optionsFor(remote))).complaint;
}

async function fetchEverything(clone: string, remote: GitUrl): Promise<string | undefined> {
  const deepening = (await isShallow(clone)) ? ["--unshallow"] : [];
  return fetch(clone, remote, ["--prune", "--update-head-ok", ...deepening], EVERY_REF);
}

/** Brings a commit and all that led to it into a clone, unless they are there. Gives the cause, if that fails. */
export async function fetchHistory(clone: string, remote: GitUrl, commit: string): Promise<string | undefined> {
  const isCut = await isShallow(clone);
  if (!isCut && (await findCommit(clone, commit))) return undefined;
  let complaint = await fetch(clone, remote, isCut ? ["--unshallow"] : [], [`+${commit}:${HISTORY_REF}`]);
  if (complaint && NEEDS_HISTORY.test(complaint)) complaint = await fetchEverything(clone, remote);
  return complaint && causeIn(complaint);
}

/** Brings one revision into a clone, with no history if that can be helped. Gives its commit. */
export async function fetchRevision(clone: string, remote: GitUrl, ref: string): Promise<string> {
  // Cutting a clone that has history would throw away what was fetched on purpose.
  const hasHistory = (await findCommit(clone, HISTORY_REF)) !== undefined;
  let [complaint, revision] = [await fetch(clone, remote, hasHistory ? [] : ["--depth=1"], [ref]), "FETCH_HEAD"];
  if (complaint && NEEDS_HISTORY.test(complaint)) {
    complaint = await fetchEverything(clone, remote);
    revision = ref.replace(/^HEAD\b/, "refs/vital/default");
    if (complaint?.includes("remote ref HEAD")) throw unknownRevision(ref, remote.url);
  }
  if (complaint) {
    const remedy =
      remedyForDisk(complaint) ?? "Check the URL, and that git or VITAL_GIT_CREDENTIALS has a login for it.";
    throw new VitalError("failure", `Cannot fetch ${remote.url} (${causeIn(complaint)}). ${remedy}`);
  }
  const commit = await findCommit(clone, revision);
  if (!commit) throw unknownRevision(ref, remote.url);
  return commit;
}
