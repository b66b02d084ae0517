export { indexRepos, removeRepo } from "./index-repos.ts";
export type { IndexedRepo, IndexReport, Progress, RepoRequest, Skipped } from "./report.ts";
