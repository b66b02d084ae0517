import type { History } from "@vital/engine";

type Commit = NonNullable<History["introduced"]>;

export function describeCommit({ hash, date, author, subject, pullRequest }: Commit): string {
  const isNamed = pullRequest === null || new RegExp(`(?:[#!]|PR )${pullRequest}\\b`).test(subject);
  return `${hash.slice(0, 10)} ${date.slice(0, 10)} ${author}: ${subject}${isNamed ? "" : ` (#${pullRequest})`}`;
}

export const describeWithPullRequest = (commit: Commit): string =>
  describeCommit(commit) + (commit.pullRequestUrl ? ` ${commit.pullRequestUrl}` : "");
