import { existsSync } from "node:fs";
import { join } from "node:path";
import { askGit, runGitForBytes } from "./run-git.ts";
import { workingTreeAt } from "./working-tree.ts";

/** As `ls-files -t --stage` prints a regular file that is not checked out. */
const LEFT_OUT = /^S 100\d+ (\w+) \d\t(.*)$/s;

/** Of these paths, the files that a sparse checkout leaves off the disk, each with a way to read it. A partial clone may lack them. */
export async function filesOutsideSparseCheckout(
  root: string,
  paths: string[],
): Promise<Map<string, () => Promise<Buffer | undefined>>> {
  const tree = workingTreeAt(root);
  if (!tree || !existsSync(join(tree.gitFolder, "info/sparse-checkout"))) return new Map();
  const listing = (await askGit(root, "ls-files", "-z", "-t", "--stage", "--", ...paths)) ?? "";
  return new Map(
    listing.split("\0").flatMap((record) => {
      const [, blob, path = ""] = LEFT_OUT.exec(record) ?? [];
      return blob ? [[path, async () => (await runGitForBytes(root, ["cat-file", "blob", blob])).output] as const] : [];
    }),
  );
}
