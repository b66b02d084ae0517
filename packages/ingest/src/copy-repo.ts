import { copyFile, mkdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { distinct } from "@vital/model";
import { discover } from "./discover/discover.ts";
import { openTree, type RepoRequest, type RepoSettings } from "./request.ts";

/** Copies what an index of the repo would read, and nothing else: its sources, text files and manifests. */
export async function copyRepo(repo: RepoSettings, request: RepoRequest, folder: string): Promise<void> {
  const tree = await openTree(repo, request);
  try {
    const { files, manifests, links } = await discover(tree.root, repo.excludes);
    await mkdir(folder, { recursive: true });
    for (const path of distinct([...files.map((file) => file.path), ...manifests.map(([path]) => path)])) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await copyFile(join(tree.root, path), join(folder, path));
    }
    for (const [path, target] of links) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await symlink(target, join(folder, path));
    }
  } finally {
    await tree.close();
  }
}
