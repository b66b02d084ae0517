// Where forges look for CODEOWNERS. Every query checks these places for a change, so this loads no reader.
import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { distinct, folderOf, fromFolder, orNothing } from "@vital/model";

const [AT_ROOT, IN_DOCS] = ["CODEOWNERS", "docs/CODEOWNERS"];

/** From git's root. A forge reads only the first that exists. */
export const LOCATIONS = {
  github: [".github/CODEOWNERS", AT_ROOT, IN_DOCS],
  gitlab: [AT_ROOT, IN_DOCS, ".gitlab/CODEOWNERS"],
  gitea: [AT_ROOT, IN_DOCS, ".gitea/CODEOWNERS", ".forgejo/CODEOWNERS"],
  bitbucket: [".bitbucket/CODEOWNERS", AT_ROOT],
};

export type Dialect = keyof typeof LOCATIONS;

export const CODE_OWNERS_PATHS: string[] = distinct(Object.values(LOCATIONS).flat());

/** Those that exist, whatever is ignored or excluded. `docs` may be another checkout, whose CODEOWNERS is its own. */
export function codeOwnersOnDisk(root: string, prefix: string): string[] {
  const top = join(root, fromFolder(prefix, ""));
  return CODE_OWNERS_PATHS.filter((path) => {
    const stats = orNothing(() => lstatSync(join(top, path), { throwIfNoEntry: false }));
    const folder = folderOf(path);
    return stats && !stats.isDirectory() && !(folder && existsSync(join(top, folder, ".git")));
  });
}
