// A package's entry points name build output. These are the sources that would make it.
import {
  childPath,
  distinctBy,
  type FileRef,
  fileId,
  foldersUp,
  followPath,
  isInFolder,
  type Workspace,
} from "@vital/model";
import { PACKAGE_FILES, type PackageManifest } from "../manifests.ts";
import { below } from "../siblings.ts";
import { configsIn } from "../tsconfig.ts";
import { matchPaths } from "./path-maps.ts";

const BUILD_FOLDERS =
  /^((dist|build|lib|out|esm\d*|cjs|es\d*|types|dts)\/|(?<=lib\/)(commonjs|module|typescript(\/src)?)\/)+/;

/** As they are written in the manifests of a folder. Undefined if it has none. */
export function entriesFor(subpath: string, { repo, path }: FileRef, workspace: Workspace): string[] | undefined {
  const manifests = PACKAGE_FILES.flatMap(
    (name) => (workspace.manifest(repo, childPath(path, name)) as PackageManifest | undefined) ?? [],
  );
  return manifests.length > 0 ? manifests.flatMap(({ entries }) => matchPaths(entries, subpath) ?? []) : undefined;
}

/** Where a package's subpath may be, sources first. */
export function entryTargets(subpath: string, root: FileRef, workspace: Workspace): FileRef[] {
  const at = (path: string): FileRef => below(root, path);
  const sources = (entriesFor(subpath, root, workspace) ?? []).flatMap((written) => {
    const entry = followPath("", written) ?? written;
    const compiled = sourcesOf(at(entry), root, workspace);
    const built = entry.replace(BUILD_FOLDERS, "");
    if (built === entry) return [...compiled, at(entry)];
    const rootDirs = configsIn(root, workspace).flatMap(({ rootDir }) => (rootDir ? below(rootDir, built) : []));
    // Below the output's own folder, `lib` may as well be the sources'.
    const mirrored = /^[^/]+\/lib\/(?!index\.)/.test(entry) ? [`src/lib/${built}`] : [];
    return [...compiled, ...rootDirs, ...[...mirrored, `src/${built}`, entry, `src/lib/${built}`, built].map(at)];
  });
  return distinctBy(
    [...sources, at(`src/${subpath}`), at(subpath), ...sourcesOf(at(subpath), root, workspace)],
    fileId,
  );
}

/** What the compiler's configs in a folder would make a file from. */
function sourcesOf(built: FileRef, folder: FileRef, workspace: Workspace): FileRef[] {
  return configsIn(folder, workspace).flatMap(({ outDir, declarationDir, rootDir, include = [] }) => {
    const output = [declarationDir, outDir].find(
      (out) => out && out.path !== folder.path && isInFolder(`${built.path}/`, out.path),
    );
    if (!output) return [];
    // Without `rootDir`, output starts at the folder that all the sources share.
    const included = include.map((pattern) => ({ ...pattern, path: pattern.path.replace(/(^|\/)[^/]*[*.].*/, "") }));
    const roots = [...(rootDir ? [rootDir] : []), below(folder, "src"), ...included, folder];
    return roots.map((root) => below(root, built.path.slice(output.path.length)));
  });
}

/** For a path that leads straight into build output. */
export const sourcesAround = (built: FileRef, workspace: Workspace): FileRef[] =>
  foldersUp(built.path).flatMap((path) => sourcesOf(built, { ...built, path }, workspace));
