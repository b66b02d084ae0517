import { runGit } from "@vital/git";
import { commitLink, type LinkedRepo } from "@vital/git/forges";
import { type CommitMessage, pullRequestOf } from "@vital/git/pull-requests";
import { redactedRemark } from "@vital/ingest/moves";
import { distinct, inBatches, type RepoRecord } from "@vital/model";
import type { Commit } from "@vital/provenance/results";

export type DescribedRepo = LinkedRepo & Pick<RepoRecord, "redact">;

interface Message extends CommitMessage {
  author: string;
  date: string;
}

/**
 * By hash. A commit's pull request is the one that its own message names, or else that of the nearest merge which
 * brought it in and names one. `readMerges` gives the merge that brought in each commit.
 */
export async function describeCommits(
  hashes: string[],
  repo: DescribedRepo,
  folder: string,
  readMerges: () => Promise<Map<string, string>>,
): Promise<Map<string, Commit>> {
  if (hashes.length === 0) return new Map();
  const merges = await readMerges();
  const withItsMerges = (hash: string): string[] => {
    const chain: string[] = [];
    for (let next: string | undefined = hash; next; next = merges.get(next)) chain.push(next);
    return chain;
  };
  const messages = await readMessages(folder, distinct(hashes.flatMap(withItsMerges)));
  const describe = (hash: string): Commit => {
    const { author = "", date = "", subject = "" } = messages.get(hash) ?? {};
    const pullRequest = pullRequestOf(
      withItsMerges(hash).flatMap((own) => messages.get(own) ?? []),
      repo,
    );
    return {
      hash,
      author,
      date,
      subject: repo.redact === false ? subject : redactedRemark(subject),
      url: commitLink(repo, hash),
      pullRequest: pullRequest?.number ?? null,
      pullRequestUrl: pullRequest?.url ?? null,
    };
  };
  return new Map(hashes.map((hash) => [hash, describe(hash)]));
}

async function readMessages(folder: string, hashes: string[]): Promise<Map<string, Message>> {
  const fields = ["%H", "%an", "%aI", "%ce", "%s", "%b"];
  const format = `--format=${["", ...fields, ""].join("%x00")}`;
  const words = ["rev-list", "--no-walk", "--ignore-missing", "--encoding=UTF-8", format, "--stdin"];
  const { output = "" } = await runGit(folder, words, { input: `${hashes.join("\n")}\n` });
  // Each record starts with git's own heading.
  const records = inBatches(output.split("\0").slice(0, -1), fields.length + 1);
  return new Map(
    records.map(([, hash = "", author = "", date = "", committerEmail = "", subject = "", body = ""]) => [
      hash,
      { author, date, committerEmail, subject, body },
    ]),
  );
}
