// Runs `git fetch` and `git ls-remote`, the only commands that may use the network, with a login if there is one.
import { type GitOptions, type GitResult, runGit } from "./run-git.ts";
import { type GitUrl, type Login, PROTOCOLS, parseGitUrl } from "./url.ts";

/** Reads the login from the environment, which unlike a command line is not shown to other users. */
const HELPER = `!f() { printf 'username=%s\\npassword=%s\\n' "$VITAL_GIT_USERNAME" "$VITAL_GIT_PASSWORD"; }; f`;
const GIVE_UP_WHEN_SILENT = ["http.lowSpeedLimit=1", "http.lowSpeedTime=120"];
/** Maintenance in the background would outlive the lease of the clone. */
const IN_FOREGROUND = ["gc.autoDetach=false", "maintenance.autoDetach=false"];

/** `VITAL_GIT_CREDENTIALS` holds addresses with logins, as in git's own store: `https://user:token@host`. */
function configuredLogin(url: string): Login | undefined {
  const entries = (process.env.VITAL_GIT_CREDENTIALS ?? "").split(/\s+/).filter((entry) => URL.canParse(entry));
  return entries.map(parseGitUrl).find((entry) => url.startsWith(entry.url.replace(/\/*$/, "/")))?.login;
}

/** Other helpers would save the login, and a redirect to another host must not be given it. */
const helperFor = (url: string): string[] => [
  "credential.helper=",
  `credential.${new URL(url).origin}.helper=${HELPER}`,
];

/** Gives git's error message, if it has one. */
export async function runFetch(
  clone: string,
  remote: GitUrl,
  flags: string[],
  refs: string[],
  more: Omit<GitOptions, "env"> = {},
): Promise<string | undefined> {
  const words = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...flags, "--", remote.url, ...refs];
  return (await runWithNetwork(clone, remote, words, more)).failure;
}

export function runWithNetwork(
  clone: string,
  { url, login = configuredLogin(url) }: GitUrl,
  words: string[],
  more: Omit<GitOptions, "env"> = {},
): Promise<GitResult<string>> {
  const settings = [
    ...GIVE_UP_WHEN_SILENT,
    ...IN_FOREGROUND,
    ...(login ? helperFor(url) : []),
    ...(more.settings ?? []),
  ];
  const secrets = login && { VITAL_GIT_USERNAME: login.username, VITAL_GIT_PASSWORD: login.password };
  const env = { GIT_ALLOW_PROTOCOL: PROTOCOLS.join(":"), GIT_TERMINAL_PROMPT: "0", ...secrets };
  return runGit(clone, words, { ...more, env, settings });
}
