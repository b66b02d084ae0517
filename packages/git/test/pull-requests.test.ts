import { pullRequestOf } from "@vital/git/pull-requests";
import { expect, test } from "vitest";

const GITHUB = "https://github.com/g/p";
const GITLAB = "https://gitlab.com/g/p";
const GITEA = "https://codeberg.org/g/p";
const AZURE = "https://dev.azure.com/g/p/_git/r";
const SERVER = "https://bitbucket.example.com/scm/g/p";
const SERVER_PAGE = "https://bitbucket.example.com/projects/G/repos/p/pull-requests/7";

function read(remote, message) {
  const [subject, body = ""] = message.split("\n\n");
  return pullRequestOf([{ subject, body }], { remote, commit: null, prefix: "" });
}

test.each([
  [GITHUB, "Merge pull request #7 from a/fix-12", `${GITHUB}/pull/7`],
  [GITHUB, "Fix #12 (#7)", `${GITHUB}/pull/7`],
  [GITHUB, 'Revert "Add it (#5)" (#7) [skip ci]', `${GITHUB}/pull/7`],
  [GITHUB, `Add it\n\nPR-URL: ${GITHUB}/pull/7\n`, `${GITHUB}/pull/7`],
  [GITLAB, "Merge branch 'a' into 'main'\n\nCloses #12\nSee merge request g/p!7\r\n", `${GITLAB}/-/merge_requests/7`],
  [GITLAB, "Add it (#12)\n\nSee merge request !7", `${GITLAB}/-/merge_requests/7`],
  [GITLAB, "Add it (!7)", `${GITLAB}/-/merge_requests/7`],
  [GITEA, "Merge pull request 'Fix (#12)' (#7) from a into main", `${GITEA}/pulls/7`],
  [GITEA, `Add it\n\nReviewed-on: ${GITEA}/pulls/7`, `${GITEA}/pulls/7`],
  ["https://bitbucket.org/g/p", "Merged in a (pull request #7)", "https://bitbucket.org/g/p/pull-requests/7"],
  [SERVER, "Pull request #7: Add it", SERVER_PAGE],
  [SERVER, "Merge pull request #7 in G/p from a to main", SERVER_PAGE],
  [AZURE, "Merged PR 7: Fix (#12)", `${AZURE}/pullrequest/7`],
  [AZURE, "Merge pull request 7 from a into main", `${AZURE}/pullrequest/7`],
  // An unknown host, a repo that has moved to another forge, and a fork.
  [null, "Add it (#7)", null],
  [GITLAB, "Merge pull request #7 from a/b", null],
  [GITLAB, "Merge branch 'a'\n\nSee merge request upstream/p!7", null],
])("on %s, %j is request 7", (remote, message, url) => {
  expect(read(remote, message)).toEqual({ number: 7, url });
});

test.each([
  [GITHUB, "fix #12"],
  [GITHUB, "Add it (fixes #12)"],
  [GITHUB, 'Revert "Add it (#5)"'],
  [GITHUB, 'Revert "Merge pull request #5 from a/b"'],
  [GITHUB, "Squash\n\n* Add it (#5)\nMerge pull request #6 from a/b"],
  [GITHUB, `Add it (#${"9".repeat(30)})`],
  [GITLAB, "Add it (#12)"],
  [AZURE, "Add it (#12)"],
])("on %s, %j names none", (remote, message) => {
  expect(read(remote, message)).toBeUndefined();
});

test.each([
  ["a person, about an issue", "ann@example.com", 9, 9],
  ["GitHub, as it squashed a request into that branch", "noreply@github.com", 9, 7],
  ["whoever merged it upstream, before a fork's request", "ann@example.com", 1, 7],
])('inside a merged branch, "(#7)" may be written by %s', (_, committerEmail, merged, number) => {
  const messages = [
    { subject: "Add it (#7)", body: "", committerEmail },
    { subject: `Merge pull request #${merged} from a/b`, body: "", committerEmail: "noreply@github.com" },
  ];
  expect(pullRequestOf(messages, { remote: GITHUB })).toEqual({ number, url: `${GITHUB}/pull/${number}` });
});
