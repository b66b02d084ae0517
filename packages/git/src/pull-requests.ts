// Reads a pull request's number from the words that forges put in the commit that merges or squashes it.
import { type ForgeName, forgeOf, type LinkedRepo, pullRequestLink } from "./forges.ts";

interface PullRequest {
  number: number;
  url: string | null;
}

export interface CommitMessage {
  subject: string;
  body: string;
  committerEmail: string;
}

const GITHUB_COMMITTER = "noreply@github.com";

interface Form {
  /** `place` is the project or the page that the number belongs to, where the words name one. */
  pattern: RegExp;
  in: "subject" | "body";
  /** Those that write it. After a repo has moved to another, the number is still true, but has no page there. */
  forges: ForgeName[];
  /** People write the same words about an issue, and on other forges nobody else does. */
  isAmbiguous?: true;
}

/** The first that matches. */
const FORMS: Form[] = [
  { pattern: /^Merge pull request #(?<number>\d+) in /, in: "subject", forges: ["bitbucket"] },
  { pattern: /^Merge pull request #(?<number>\d+)\b/, in: "subject", forges: ["github", "gitea", "bitbucket"] },
  { pattern: /^(?:Auto|Rollup) merge of #(?<number>\d+) /, in: "subject", forges: ["github"] },
  { pattern: /^Merge pull request '.*' \([#!](?<number>\d+)\) from /, in: "subject", forges: ["gitea"] },
  { pattern: /^Pull request #(?<number>\d+): /, in: "subject", forges: ["bitbucket"] },
  { pattern: /\(pull request #(?<number>\d+)\)$/, in: "subject", forges: ["bitbucket-cloud"] },
  { pattern: /^(?:Merged PR|Merge pull request) (?<number>\d+)(?::| from )/, in: "subject", forges: ["azure-devops"] },
  { pattern: /^See merge request (?<place>[\w./-]*)!(?<number>\d+)\s*$/m, in: "body", forges: ["gitlab"] },
  {
    pattern: /^(?:PR-URL|Reviewed-on): <?https?:\/\/[^/\s]+\/(?<place>\S+)\/pulls?\/(?<number>\d+)\b/m,
    in: "body",
    forges: ["github", "gitea"],
  },
  { pattern: /\(!(?<number>\d+)\)$/, in: "subject", forges: ["gitlab", "gitea"] },
  { pattern: /\(#(?<number>\d+)\)(?: \[[\w -]+\])?$/, in: "subject", forges: ["github", "gitea"], isAmbiguous: true },
];

/** Takes a commit's message, then those of the merges that brought it in, innermost first. */
export function pullRequestOf(messages: CommitMessage[], repo: LinkedRepo): PullRequest | undefined {
  const [own, merge] = messages;
  const named = messages.map((message) => pullRequestIn(message, repo));
  const [ofOwn, ofMerge] = named;
  // If GitHub made the merge but not this commit, a person wrote its "(#12)", about an issue that the request solved.
  const isByHand = merge?.committerEmail === GITHUB_COMMITTER && own?.committerEmail !== GITHUB_COMMITTER;
  const isIssue = isByHand && ofOwn?.isAmbiguous && ofMerge && ofMerge.number > ofOwn.number;
  const found = isIssue ? ofMerge : named.find(Boolean);
  return found && { number: found.number, url: found.url };
}

function pullRequestIn(
  message: CommitMessage,
  repo: LinkedRepo,
): (PullRequest & Pick<Form, "isAmbiguous">) | undefined {
  const forge = forgeOf(repo);
  for (const { pattern, in: part, forges, isAmbiguous } of FORMS) {
    const { number: digits, place } = pattern.exec(message[part])?.groups ?? {};
    const [number, isOwn] = [Number(digits), forge !== undefined && forges.includes(forge)];
    if (!number || !Number.isSafeInteger(number) || (isAmbiguous && forge && !isOwn)) continue;
    const url = isOwn ? pullRequestLink(repo, number) : null;
    // A fork has its upstream's commits, whose numbers mean other requests here.
    const isElsewhere = place && !url?.toLowerCase().includes(`/${place.toLowerCase()}/`);
    return { number, url: isElsewhere ? null : url, isAmbiguous };
  }
  return undefined;
}
