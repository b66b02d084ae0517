export { atRevisions, followLink, type Read, underFormerName } from "./at-revisions.ts";
export type { AskedRevision } from "./choose-revisions.ts";
export { followTarget, followText } from "./earlier-code.ts";
export { withGitRepos } from "./git-repo.ts";
export { type RevisionView, withoutHistory } from "./revision-view.ts";
export { withToday } from "./since.ts";
