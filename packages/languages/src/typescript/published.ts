// Tells a library's import from a bundler's alias, or from a file that is missing. Neither leads to a module.

import { isBuiltin } from "node:module";
import { childPath, type FileRef, foldersUp, type Workspace } from "@vital/model";
import { manifestsAround } from "../projects/look-ups.ts";
import type { PackageManifest } from "./manifests.ts";
import { packageProviders, splitPackage } from "./packages.ts";
import { isAlias } from "./tsconfig.ts";

/** As in `node:fs`, `npm:zod`, `virtual:routes`, or a URL. */
const WITH_SCHEME = /^[a-z][\w+-]*:/;
const PACKAGE_NAME = /^(@[a-z\d][\w.-]*\/[\w.-]+|[a-z\d][\w.-]*)$/i;
/** It holds no code, so what is called on it is the runtime's. */
const DATA_FILE = /\.(json5?|ya?ml|css|s[ac]ss|less|svg|png|jpe?g|gif|webp|txt|html)(\?.*)?$/;

export function mayBePublished(specifier: string, folder: FileRef, workspace: Workspace): boolean {
  if (isBuiltin(specifier) || WITH_SCHEME.test(specifier) || DATA_FILE.test(specifier)) return true;
  const { name } = splitPackage(specifier);
  if (!PACKAGE_NAME.test(name) || packageProviders(name, folder.repo, workspace).length > 0) return false;
  const manifests = manifestsAround<PackageManifest>("package.json", folder, workspace);
  const lists = manifests.flatMap(({ published }) => (published?.length ? [published] : []));
  const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
  if (lists.some((list) => list.includes(name) || list.includes(types))) return true;
  if (lists.length > 0 || isAlias(specifier, folder, workspace)) return false;
  // With no list to go by, it is a library unless the repo has a folder of that name.
  const bare = name.replace(/^@|\/.*/g, "");
  return !foldersUp(folder.path).some((root) =>
    [bare, `src/${bare}`].some((path) => workspace.hasFolder(folder.repo, childPath(root, path))),
  );
}
