import { childPath, type FileRef, foldersUp, followPath, type SharedName, type Workspace } from "@vital/model";

/** The indexed file at a path that is relative to a folder. */
export function fileAt(repo: string, folder: string, relative: string, workspace: Workspace): FileRef | undefined {
  const path = followPath(folder, relative);
  return path !== undefined && workspace.hasFile(repo, path) ? { repo, path } : undefined;
}

export const sharedIn = (repo: string, name: string, workspace: Workspace): SharedName[] =>
  workspace.sharers(repo, name).map((path) => ({ repo, path, name }));

/** The summaries of the manifests of this name in a folder and above it, nearest first. */
export function manifestsAround<T>(name: string, folder: FileRef, workspace: Workspace): (T & { root: string })[] {
  return foldersUp(folder.path).flatMap((root) => {
    const summary = workspace.manifest(folder.repo, childPath(root, name)) as T | undefined;
    return summary ? { ...summary, root } : [];
  });
}
