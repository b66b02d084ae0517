import {
  childPath,
  type FileRef,
  foldersUp,
  followPath,
  type Module,
  type ModuleRules,
  type Workspace,
} from "@vital/model";
import { builtIns } from "./built-ins.ts";
import { isManifest, summarizeManifest } from "./manifests.ts";
import { entryTargets, packageProviders, packagesOf, splitPackage } from "./packages.ts";
import { aliasTargets } from "./tsconfig.ts";

export const MAIN_EXPORT = "module.exports";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
const WRITTEN_EXTENSION = /(\.d)?\.([cm]?)[jt]sx?$/;

export const nodeModules: ModuleRules = {
  isManifest,
  summarizeManifest,
  packagesOf,
  findModule(specifier, folder, workspace): Module | undefined {
    for (const { repo, path } of placesOf(specifier, folder, workspace)) {
      const module = fileAt(repo, path, workspace);
      if (module) return module;
    }
    return undefined;
  },
  passesWildcard: (name) => name !== "default" && name !== MAIN_EXPORT,
  mainExport: MAIN_EXPORT,
  builtIns,
  rootType: "<root>",
};

/** Lazy, so that a file depends only on the places that were tried. */
function* placesOf(specifier: string, folder: FileRef, workspace: Workspace): Generator<FileRef> {
  const { repo } = folder;
  const inRepo = (paths: string[], owner = repo): FileRef[] => paths.map((path) => ({ repo: owner, path }));
  const hasPackage = (root: string): boolean => workspace.manifest(repo, childPath(root, "package.json")) !== undefined;

  if (/^\.\.?(\/|$)/.test(specifier)) {
    const path = followPath(folder.path, specifier);
    if (path === undefined) return;
    yield { repo, path };
    if (hasPackage(path)) yield* inRepo(entryTargets(".", { repo, root: path }, workspace));
    return;
  }
  yield* inRepo(aliasTargets(specifier, folder, workspace));
  const ownRoot = specifier.startsWith("#") ? foldersUp(folder.path).find(hasPackage) : undefined;
  if (ownRoot !== undefined) yield* inRepo(entryTargets(specifier, { repo, root: ownRoot }, workspace));
  const { name, subpath } = splitPackage(specifier);
  for (const provider of packageProviders(name, repo, workspace)) {
    yield* inRepo(entryTargets(subpath, provider, workspace), provider.repo);
  }
}

/** `a.js` may be written for `a.ts`, and `a` for a file with any extension or for a folder's index. */
function fileAt(repo: string, path: string, workspace: Workspace): Module | undefined {
  const written = WRITTEN_EXTENSION.exec(path);
  const stem = written ? path.slice(0, written.index) : path;
  const candidates = [
    ...(written ? [`${stem}.${written[2]}ts`, path] : []),
    ...EXTENSIONS.map((extension) => stem + extension),
    ...(workspace.hasFolder(repo, stem) ? EXTENSIONS.map((extension) => childPath(stem, `index${extension}`)) : []),
  ];
  const found = candidates.find((candidate) => workspace.hasFile(repo, candidate));
  return found === undefined ? undefined : { repo, path: found, isFolder: false };
}
