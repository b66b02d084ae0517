// Turns what git printed when it failed into a cause and a remedy.
import { VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";

/** The first that matches. */
const REMEDIES: [failure: RegExp, remedy: string][] = [
  [
    /no space left|out of diskspace|quota exceeded|file too large/i,
    "Free some disk space, or set VITAL_CACHE to a folder that has more.",
  ],
  [/git is not installed/, "Install git."],
  [
    /from promisor remote|lazy fetching disabled/,
    "That is a partial clone, which cannot serve what it lacks. Index its folder, or the URL that it was cloned from.",
  ],
  [/Host key verification failed/, "Connect to the host once with ssh, and check its key."],
  [/Permission denied \(|Too many authentication failures/, "Check that ssh has a key for it."],
  [
    /Authentication failed|could not read (?:Username|Password)|Access denied|returned error: 40[13]/i,
    "Check the URL, and that git or VITAL_GIT_CREDENTIALS has a login for it.",
  ],
  [/certificate/i, "Check the server's certificate, or name its authority in git's http.sslCAInfo."],
  [
    /Could not resolve|(?:Failed|unable|Couldn't) to connect|Connection (?:refused|reset|closed)|timed out|too slow|unreachable/i,
    "Check the URL and the network.",
  ],
  // A forge answers a stranger as if a private repository did not exist.
  [
    /repository.* not found|could not be found/i,
    "Check the URL, and if the repository is private, that the login may read it.",
  ],
  [/does not appear to be a git repository|not a git repository|not valid: /, "Check the URL."],
  [
    /corrupt|bad (?:tree )?object|unable to read/i,
    'The repository lacks objects. If it is a partial clone, index its folder; if not, run "git fsck" in it.',
  ],
];

/** git's own words for what went wrong, on one line. */
function causeIn(failure: string): string {
  const lines = failure
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/^(hint|warning):|^remote: (?!fatal: )/i.test(line));
  // Where the other end failed, this end only says that it hung up.
  const line = lines.find((own) => own.startsWith("remote: ")) ?? lines[0] ?? failure;
  return withoutCredentials(line.replace(/^(remote: )?(fatal|error): /, "").trim());
}

/** As in "Cannot fetch URL (cause). Remedy." */
export function gitError(action: string, failure: string): VitalError {
  const remedy = REMEDIES.find(([pattern]) => pattern.test(failure))?.[1] ?? "Fix that, and try again.";
  return new VitalError("failure", `Cannot ${action} (${causeIn(failure)}). ${remedy}`);
}
