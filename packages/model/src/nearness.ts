import type { FileRef } from "./graph.ts";
import { folderOf } from "./paths.ts";
import type { Workspace } from "./workspace.ts";

/** Each outweighs any number of those after it. */
const WEIGHT = { sameFile: 1e7, sameRepo: 1e6, noMock: 1e5, commonFolder: 100, commonWord: 1 };

/**
 * Scores the files that declare a name by how likely `user` is to mean each. Shared words count because a platform may
 * name a folder in one place and a file in another: code in `src/unix/` means the header `include/unix`.
 */
export function nearnessTo(user: FileRef, workspace: Pick<Workspace, "isTestPath">): (other: FileRef) => number {
  const folders = folderOf(user.path).split("/");
  const isUserTest = workspace.isTestPath(user.path);
  return ({ repo, path }) => {
    const others = folderOf(path).split("/");
    const common = folders.findIndex((folder, index) => folder !== others[index]);
    const words = new Set(path.split(/[/._-]/));
    return (
      WEIGHT.sameFile * Number(repo === user.repo && path === user.path) +
      WEIGHT.sameRepo * Number(repo === user.repo) +
      WEIGHT.noMock * Number(isUserTest || !workspace.isTestPath(path)) +
      WEIGHT.commonFolder * (common < 0 ? folders.length + Number(others.length === folders.length) : common) +
      WEIGHT.commonWord * folders.filter((folder) => words.has(folder)).length
    );
  };
}
