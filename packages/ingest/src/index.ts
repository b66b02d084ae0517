export { EXTRACTOR_VERSION } from "@vital/languages";
export { decode } from "./extract/decode.ts";
export { type Content, type Outcome, readContent, type Task } from "./extract/extract-file.ts";
export { ExtractionPool } from "./extract/extraction-pool.ts";
export { isGitUrl, isSameSource, nameOfUrl, parseGitUrl } from "./git/url.ts";
export { type Crew, indexRepos, storedRepos } from "./index-repos.ts";
export { undecidedPackages } from "./provider-choices.ts";
export { removeRepo } from "./remove-repo.ts";
export { checkName, type RepoRequest, refreshOf } from "./request.ts";
