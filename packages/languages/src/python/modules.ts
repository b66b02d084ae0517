import {
  baseName,
  childPath,
  type FileRef,
  folderOf,
  foldersUp,
  followPath,
  type Module,
  type ModuleRules,
  type Package,
  type Provider,
  type RepoContents,
  type Workspace,
} from "@vital/model";
import { builtIns } from "./built-ins.ts";
import { isManifest, sourceFolders, summarizeManifest } from "./manifests.ts";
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
  const isAtTop = (path: string): boolean =>
    !workspace.hasFile(repo, childPath(folderOf(path.replace(INIT, "")), "__init__.py"));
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

function findModule(specifier: string, { repo, path: folder }: FileRef, workspace: Workspace): Module | undefined {
  const dots = specifier.search(/[^.]|$/);
  const [top = "", ...rest] = specifier.slice(dots).split(".");
  if (dots > 0) {
    const stem = followPath(folder, ["../".repeat(dots - 1), top, ...rest].join("/"));
    return stem === undefined ? undefined : moduleAt(repo, stem, workspace);
  }
  const isPackage = (path: string): boolean => workspace.hasFile(repo, childPath(path, "__init__.py"));
  const isStandard = STANDARD_LIBRARY.has(top);
  const roots = foldersUp(folder)
    .filter((root) => !isPackage(root) && !(isStandard && foldersUp(root).some(isPackage)))
    .flatMap((root) => [root, childPath(root, "src")])
    .map((root) => ({ repo, root: childPath(root, top) }));
  const moduleIn = (provider: Provider): Module | undefined =>
    moduleAt(provider.repo, [provider.root, ...rest].filter(Boolean).join("/"), workspace);
  const near = roots.flatMap((root) => moduleIn(root) ?? []);
  const own = near.find((module) => !module.isFolder);
  if (own || isStandard) return own;
  let isNamespace = near.length > 0;
  const [provider] = workspace.providers(ECOSYSTEM, top, repo, (candidate) => {
    const module = moduleIn(candidate);
    isNamespace ||= module?.isFolder === true;
    return module?.isFolder === false;
  });
  if (provider) return moduleIn(provider);
  // As in Python, bare folders are a module only when nothing else is, and then each holds a part of it.
  return isNamespace ? { repo, path: folder, isFolder: true, namespace: specifier } : undefined;
}

/** Packages at the top of a project or of its `src`; a project file also offers the lone modules there. */
function packagesOf({ name: repo, paths, manifests }: RepoContents): Package[] {
  if (paths.has("__init__.py")) return [{ ecosystem: ECOSYSTEM, name: repo, root: "" }];
  const projectFiles = [...manifests].filter(([path]) => isManifest(path));
  const projects = new Set([
    ...projectFiles.map(([path]) => folderOf(path)),
    ...projectFiles.flatMap(([path, summary]) => sourceFolders(path, summary)),
  ]);
  const sourceRoots = new Set(
    ["", ...projects]
      .flatMap((project) => [project, childPath(project, "src"), childPath(project, "lib")])
      .filter((sourceRoot) => !paths.has(childPath(sourceRoot, "__init__.py"))),
  );
  const roots = new Set<string>();
  for (const path of paths) {
    if (!/\.pyi?$/.test(path)) continue;
    const stem = path.replace(/\.pyi?$/, "");
    const root = foldersUp(stem).find((folder) => folder && sourceRoots.has(folderOf(folder)));
    if (!root) continue;
    const isPublished = projects.has(folderOf(root)) || baseName(folderOf(root)) === "src";
    if (paths.has(`${root}/__init__.py`) || (isPublished && !isManifest(path))) roots.add(root);
  }
  return [...roots].sort().map((root) => ({ ecosystem: ECOSYSTEM, name: baseName(root), root }));
}
