// Paths that lead out of a repo. Checkouts that lie side by side often name each other so.
import { posix } from "node:path";
import { type FileRef, followPath, type Package, type Workspace } from "@vital/model";

const ECOSYSTEM = "checkout";

export const asSibling = (repo: string): Package => ({ ecosystem: ECOSYSTEM, name: repo, root: "" });

/** The result may lead out of the repo. */
export const below = ({ repo, path }: FileRef, relative: string): FileRef => ({
  repo,
  path: posix.join(path || ".", relative).replace(/^\.\/?$|\/$/, ""),
});

/** Takes a path that may have `..` in it. Outside the repo, the first folder that has a repo's name is that repo. */
export function locate({ repo, path }: FileRef, workspace: Workspace): FileRef | undefined {
  const inside = followPath("", path);
  if (inside !== undefined) return workspace.realPlace({ repo, path: inside });
  const parts = posix.normalize(path).split("/");
  const index = parts.findIndex((name) => name !== ".." && workspace.providers(ECOSYSTEM, name, repo).length > 0);
  return index < 0 ? undefined : { repo: parts[index] ?? repo, path: parts.slice(index + 1).join("/") };
}
