export { type Checkout, ignoredFolders, readBlobs, readCheckout } from "./checkout.ts";
export { borrowClone, cacheFolder, forgetClone } from "./clone-cache.ts";
export { fetchHistory, findCommit } from "./fetch.ts";
export { remoteOf } from "./remotes.ts";
export { checkOut, type Tree } from "./revision.ts";
export { askGit, runGitForBytes } from "./run-git.ts";
export { isGitUrl, isSameSource, type Login, nameOfUrl, parseGitUrl } from "./url.ts";
export { workingTreeAround } from "./working-tree.ts";
