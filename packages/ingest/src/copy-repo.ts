import { copyFile, mkdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Tree } from "@vital/git";
import { distinct } from "@vital/model";
import { discover } from "./discover/discover.ts";
import type { Selection } from "./discover/patterns.ts";
import { selectionInside } from "./nested-repos.ts";
import { openTree, type RepoRequest, type RepoSettings } from "./request.ts";

/** Copies what an index of the repo would read, and nothing else. The checkouts inside it become plain folders. */
export async function copyRepo(repo: RepoSettings, request: RepoRequest, folder: string): Promise<void> {
  const tree = await openTree(repo, request);
  try {
    await copyTree(tree, repo, folder);
  } finally {
    await tree.close();
  }
}

async function copyTree(tree: Tree, selection: Selection, folder: string): Promise<void> {
  const { files, manifests, links, checkouts } = await discover(tree, selection);
  await mkdir(folder, { recursive: true });
  for (const path of distinct([...files.map((file) => file.path), ...manifests.map(([path]) => path)])) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await copyFile(join(tree.root, path), join(folder, path));
  }
  for (const [path, target] of links) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await symlink(target, join(folder, path));
  }
  for (const path of checkouts) {
    await copyTree({ ...tree, root: join(tree.root, path) }, selectionInside(selection, path), join(folder, path));
  }
}
