import { childPath, type FileRef, foldersUp, type Module, type ModuleRules, type Workspace } from "@vital/model";
import { builtIns } from "./built-ins.ts";
import { isManifest, summarizeManifest } from "./manifests.ts";
import { entryTargets, packageProviders, packagesOf, splitPackage } from "./packages.ts";
import { mayBePublished } from "./published.ts";
import { asSibling, locate } from "./siblings.ts";
import { aliasTargets } from "./tsconfig.ts";

export const MAIN_EXPORT = "module.exports";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
const COMPONENT = /\.(vue|svelte)$/;
const WRITTEN_EXTENSION = /(\.d)?\.([cm]?)[jt]sx?$/;

export const nodeModules: ModuleRules = {
  isManifest,
  summarizeManifest,
  packagesOf: (repo) => [...packagesOf(repo), asSibling(repo.name)],
  findModule(specifier, folder, workspace): Module | undefined {
    for (const { repo, path } of placesOf(specifier, folder, workspace)) {
      const module = fileAt(repo, path, workspace);
      if (module) return module;
    }
    return undefined;
  },
  mayBePublished,
  passesWildcard: (name) => name !== "default" && name !== MAIN_EXPORT,
  mainExport: MAIN_EXPORT,
  builtIns,
  rootType: "<root>",
};

/** Lazy, so that a file depends only on the places that were tried. */
function* placesOf(specifier: string, folder: FileRef, workspace: Workspace): Generator<FileRef> {
  const { repo } = folder;
  const inRepo = (paths: string[], owner = repo): FileRef[] => paths.map((path) => ({ repo: owner, path }));
  const hasPackage = (root: string, owner = repo): boolean =>
    workspace.manifest(owner, childPath(root, "package.json")) !== undefined;

  if (/^\.\.?(\/|$)/.test(specifier)) {
    const place = locate({ repo, path: childPath(folder.path, specifier) }, workspace);
    if (!place) return;
    yield place;
    const root = { repo: place.repo, root: place.path };
    if (hasPackage(place.path, place.repo)) yield* inRepo(entryTargets(".", root, workspace), place.repo);
    return;
  }
  yield* aliasTargets(specifier, folder, workspace);
  const ownRoot = specifier.startsWith("#") ? foldersUp(folder.path).find((root) => hasPackage(root)) : undefined;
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
    ...(!written && COMPONENT.test(path) ? [path] : []),
    ...(workspace.hasFolder(repo, stem) ? EXTENSIONS.map((extension) => childPath(stem, `index${extension}`)) : []),
  ];
  const found = candidates.find((candidate) => workspace.hasFile(repo, candidate));
  return found === undefined ? undefined : { repo, path: found, isFolder: false };
}
