import {
  baseName,
  bestBy,
  childPath,
  distinctBy,
  type FileRef,
  fileId,
  folderOf,
  foldersUp,
  followPath,
  LONGEST_PATH,
  type Module,
  type ModuleRules,
  type Package,
  type Provider,
  type RepoContents,
  type Workspace,
} from "@vital/model";
import { fitsGlob } from "../projects/globs.ts";
import { isSample } from "../projects/samples.ts";
import { builtIns } from "./built-ins.ts";
import { isManifest, isProjectFile, summarizeManifest } from "./manifests.ts";
import {
  isPackage,
  isProjectTop,
  manifestsByFolder,
  renamedIn,
  searchPathOf,
  stemsAmong,
  strayness,
} from "./search-path.ts";
import { STANDARD_LIBRARY } from "./standard-library.ts";

const ECOSYSTEM = "python";
const INIT = /(^|\/)__init__\.pyi?$/;
export const pythonModules: ModuleRules = {
  isManifest,
  summarizeManifest,
  packagesOf,
  findModule,
  mayBePublished,
  libraryOf: (specifier) => specifier.split(".")[0] || specifier,
  findSubmodule(parent, name, workspace): Module | undefined {
    if (parent.namespace) return findModule(`${parent.namespace}.${name}`, parent, workspace);
    if (!parent.isFolder && !INIT.test(parent.path)) return undefined;
    return moduleAt(parent.repo, childPath(parent.isFolder ? parent.path : folderOf(parent.path), name), workspace);
  },
  passesWildcard: (name) => !name.startsWith("_"),
  hasDescriptors: true,
  builtIns,
};

/** What a file is shared as, so that an import can tell that the repo has a module of some name. */
export const sharedAs = (path: string): string[] =>
  /\.pyi?$/.test(path) ? [moduleKey(baseName(path.replace(INIT, "").replace(/\.pyi?$/, "")))] : [];

const moduleKey = (name: string): string => `python module ${encodeURI(name.toWellFormed())}`;

/** Not if the workspace has its first name at the top of some folder: `sys.path` can be set to any. */
function mayBePublished(specifier: string, { repo }: FileRef, workspace: Workspace): boolean {
  const [top = ""] = specifier.split(".");
  if (!top || STANDARD_LIBRARY.has(top)) return top !== "";
  const isAtTop = (path: string): boolean => {
    const folder = { repo, path: folderOf(path.replace(INIT, "")) };
    return !isPackage(folder, workspace) || (INIT.test(path) && strayness(folder, workspace) !== undefined);
  };
  return !workspace.isOffered(ECOSYSTEM, top) && !workspace.sharers(repo, moduleKey(top)).some(isAtTop);
}

/** The module at a path that has no extension. */
function moduleAt(repo: string, stem: string, workspace: Workspace): Module | undefined {
  const isFolder = workspace.hasFolder(repo, stem);
  const inits = isFolder ? [childPath(stem, "__init__.py"), childPath(stem, "__init__.pyi")] : [];
  const path = [...inits, `${stem}.py`, `${stem}.pyi`].find((candidate) => workspace.hasFile(repo, candidate));
  if (path) return { repo, path, isFolder: false };
  return isFolder ? { repo, path: stem, isFolder } : undefined;
}

function findModule(specifier: string, from: FileRef, workspace: Workspace): Module | undefined {
  const { repo, path: folder } = from;
  const dots = specifier.search(/[^.]|$/);
  const [top = "", ...rest] = specifier.slice(dots).split(".");
  if (dots > 0) {
    const stem = followPath(folder, ["../".repeat(dots - 1), top, ...rest].join("/"));
    return stem === undefined ? undefined : moduleAt(repo, stem, workspace);
  }
  const search = workspace.remember(`python ${fileId(from)}`, () => searchPathOf(from, workspace));
  const isStandard = STANDARD_LIBRARY.has(top);
  const stemsIn = (roots: string[]): string[] => roots.map((root) => childPath(root, [top, ...rest].join("/")));
  const modulesAt = (stems: string[]): Module[] => stems.flatMap((stem) => moduleAt(repo, stem, workspace) ?? []);
  const near = modulesAt([
    ...stemsAmong(search.renamed, specifier),
    ...stemsIn(isStandard ? search.outerRoots : search.roots),
  ]);
  const own = near.find((module) => !module.isFolder);
  if (own || isStandard) return own;

  const moduleIn = (provider: Provider): Module | undefined =>
    moduleAt(provider.repo, [provider.root, ...rest].filter(Boolean).join("/"), workspace);
  let isNamespace = near.length > 0;
  const providers = workspace.providers(ECOSYSTEM, top, repo, (candidate) => {
    const module = moduleIn(candidate);
    isNamespace ||= module?.isFolder === true;
    return module?.isFolder === false;
  });
  // Services in one repo often each have an `app`.
  const outer = foldersUp(folder);
  const scoreOf = ({ repo: owner, root }: Provider): number => {
    const common = owner === repo ? foldersUp(root).filter((path) => outer.includes(path)).length : 0;
    return common - foldersUp(root).length / LONGEST_PATH;
  };
  const [provider, rival] = bestBy(providers, scoreOf);
  if (provider) return rival ? undefined : moduleIn(provider);
  const [likely] = modulesAt(rest.length > 0 ? stemsIn(search.likelyRoots) : []);
  if (likely && !likely.isFolder) return likely;
  // As in Python, bare folders are a module only when nothing else is, and then each holds a part of it.
  return isNamespace ? { repo, path: folder, isFolder: true, namespace: specifier } : undefined;
}

/** Packages at the top of a project or of its `src`; a project file also offers the lone modules there. */
function packagesOf({ name: repo, paths, manifests }: RepoContents): Package[] {
  const isOnlyPackage = (folder: string): boolean =>
    paths.has(childPath(folder, "__init__.py")) && !isProjectTop(folder, manifests, (path) => paths.has(path));
  const whole = paths.has("__init__.py") ? [{ ecosystem: ECOSYSTEM, name: repo, root: "" }] : [];
  if (isOnlyPackage("")) return whole;
  const all = [...manifestsByFolder(manifests).values()].flat();
  const members = all.flatMap(({ members, follow }) => members.flatMap(follow));
  const isReal = (folder: string): boolean => {
    const name =
      manifestsByFolder(manifests)
        .get(folder)
        ?.find((manifest) => manifest.name)?.name ?? baseName(folder);
    return !isSample(folder, name) || members.some((pattern) => fitsGlob(folder, pattern));
  };
  const projectFiles = all.filter(({ path }) => isProjectFile(path) && isReal(folderOf(path)));
  const projects = new Set(
    projectFiles.flatMap(({ path, sources, follow }) => [folderOf(path), ...sources.flatMap(follow)]),
  );
  const sourceRoots = new Set(
    ["", ...projects]
      .flatMap((project) => [project, childPath(project, "src"), childPath(project, "lib")])
      .filter(
        (sourceRoot) =>
          !isOnlyPackage(sourceRoot) ||
          projectFiles.some(({ sources, follow }) => sources.flatMap(follow).includes(sourceRoot)),
      ),
  );
  const roots = new Set<string>();
  for (const path of paths) {
    if (!/\.pyi?$/.test(path)) continue;
    const stem = path.replace(/\.pyi?$/, "");
    const root = foldersUp(stem).find((folder) => folder && sourceRoots.has(folderOf(folder)));
    if (!root || baseName(root) === "__init__") continue;
    const isPublished = projects.has(folderOf(root)) || baseName(folderOf(root)) === "src";
    if (paths.has(`${root}/__init__.py`) || (isPublished && !isManifest(path))) roots.add(root);
  }
  const renamed = projectFiles
    .flatMap(renamedIn)
    .filter(([name, root]) => !name.includes(".") && !(roots.has(root) && baseName(root) === name));
  const offers = [...[...roots].sort().map((root) => [baseName(root), root] as const), ...renamed];
  const packages = [...whole, ...offers.map(([name, root]) => ({ ecosystem: ECOSYSTEM, name, root }))];
  return distinctBy(packages, ({ name, root }) => `${name} ${root}`);
}
