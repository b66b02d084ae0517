// Tells a library's import from a bundler's alias, or from a file that is missing. Neither leads to a module.

import { isBuiltin } from "node:module";
import { childPath, type FileRef, foldersUp, type Workspace } from "@vital/model";
import { aliased } from "./layout/aliases.ts";
import { SUPPLIED } from "./layout/default-aliases.ts";
import { entriesFor } from "./layout/entry-points.ts";
import { packageRoots, packagesAround, splitPackage, withoutRegistry } from "./packages.ts";

/** As in `node:fs`, `npm:zod`, `virtual:routes`, or a URL. */
const WITH_SCHEME = /^[a-z][\w+-]*:/;
const PACKAGE_NAME = /^(@[a-z\d][\w.-]*\/[\w.-]+|[a-z\d][\w.-]*)$/i;
/** It holds no code, so what is called on it is the runtime's. */
const DATA_FILE =
  /\.(json5?|ya?ml|css|s[ac]ss|less|svg|png|jpe?g|gif|webp|avif|ico|mp[34]|wav|ogg|webm|[ot]tf|woff2?|p(ost)?css|styl|csv|txt|html)(\?.*)?$/;

export function mayBePublished(specifier: string, folder: FileRef, workspace: Workspace): boolean {
  if (isBuiltin(specifier) || DATA_FILE.test(specifier) || SUPPLIED.test(specifier)) return true;
  if (specifier.startsWith(".")) return specifier.includes("/node_modules/");
  const { targets, isAlias } = aliased(specifier, folder, workspace);
  const root = { ...folder, path: packagesAround(folder, workspace)[0]?.root ?? "" };
  const entries = specifier.startsWith("#") ? (entriesFor(specifier, root, workspace) ?? []) : [];
  // An alias may be another name for a library.
  const renamed = [...targets, ...entries].filter((target) => typeof target === "string");
  return (
    renamed.some((target) => isLibrary(target, true, folder, workspace)) ||
    isLibrary(specifier, isAlias, folder, workspace)
  );
}

function isLibrary(specifier: string, isAlias: boolean, folder: FileRef, workspace: Workspace): boolean {
  const { name } = splitPackage(withoutRegistry(specifier));
  if (packageRoots(name, folder, workspace).length > 0) return false;
  if (isBuiltin(specifier) || WITH_SCHEME.test(specifier)) return true;
  if (!PACKAGE_NAME.test(name)) return false;
  const manifests = packagesAround(folder, workspace);
  const lists = manifests.flatMap(({ published }) => (published?.length ? [published] : []));
  const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
  if (lists.some((list) => list.includes(name) || list.includes(types))) return true;
  if (lists.length > 0 || isAlias) return false;
  // With no list to go by, it is a library unless the repo has a folder of that name.
  const bare = name.replace(/^@|\/.*/g, "");
  return !foldersUp(folder.path).some((root) =>
    [bare, `src/${bare}`].some((path) => workspace.hasFolder(folder.repo, childPath(root, path))),
  );
}
