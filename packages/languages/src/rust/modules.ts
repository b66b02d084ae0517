// A module is a file, or a block of one. Its parent is the file that declares it, so each file shares its `mod` lines.
import {
  baseName,
  childPath,
  distinct,
  type Expression,
  type FileRef,
  folderOf,
  foldersUp,
  followPath,
  imported,
  isInFolder,
  type Module,
  type ModuleRules,
  type SharedName,
  type Workspace,
} from "@vital/model";
import { fileAt, manifestsAround, sharedIn } from "../projects/look-ups.ts";
import { nearestFiles } from "../projects/nearest.ts";
import { isSample } from "../projects/samples.ts";
import { builtIns } from "./built-ins.ts";
import { type CargoManifest, isManifest, MANIFEST, summarizeManifest } from "./manifest.ts";

const ECOSYSTEM = "cargo";
const STANDARD: ReadonlySet<string> = new Set(["std", "core", "alloc", "proc_macro"]);
/** Each file in one of these starts a crate. */
const LONE_TARGET = /(^|\/)((tests|examples|benches|bin)\/[^/]+|build\.rs)$/;
const MAX_NESTING = 32;

type Question = "self" | "super" | "crate" | "mod" | "extern" | "shared";

/** No path can hold the character that parts a specifier. */
export const moduleOf = (question: Question, ...details: string[]): Expression =>
  imported([question, ...details].join("\0"));

/** `a.rs` and `a/mod.rs` are both the module `a`. */
export const modulePathOf = (path: string): string => path.replace(/(^|\/)mod\.rs$|\.rs$/i, "");

/** What files share, by the kind of thing. */
export const SHARED = {
  child: (modulePath: string): string => `rust mod ${encodeURI(modulePath.toWellFormed())}`,
  /** Where its child would be if the file starts a crate, which the file alone cannot tell. */
  childOfRoot: (modulePath: string): string => `rust root ${encodeURI(modulePath.toWellFormed())}`,
  impl: (type: string): string => `rust impl ${type}`,
  macro: (name: string): string => `rust macro ${name}`,
  exportedMacro: (name: string): string => `rust exported ${name}`,
};

export const rustModules: ModuleRules = {
  isManifest,
  summarizeManifest,
  packagesOf: ({ manifests }) =>
    [...manifests].flatMap(([path, summary]) => {
      const { name, library } = isManifest(path) ? (summary as CargoManifest) : { name: undefined, library: undefined };
      const names = name && library && !isSample(folderOf(path), name) ? distinct([name, library.name]) : [];
      return names.map((offered) => ({ ecosystem: ECOSYSTEM, name: offered, root: folderOf(path) }));
    }),
  findModule(specifier, folder, workspace): Module | undefined {
    const [question, first = "", ...rest] = specifier.split("\0");
    const file = { repo: folder.repo, path: childPath(folder.path, first) };
    const asModule = (found: FileRef | undefined): Module | undefined => found && { ...found, isFolder: false };
    switch (question as Question) {
      case "self":
        return { ...file, isFolder: false, namespace: rest[0] };
      case "super":
        return asModule(ancestorsOf(file, workspace)[Number(rest[0])]);
      case "crate":
        return asModule(rootOf(file, workspace));
      case "mod":
        return asModule(firstFile([first, ...rest], folder, workspace));
      case "extern":
        return asModule(libraryNamed(first, folder, workspace));
      case "shared":
        return { ...folder, isFolder: true };
    }
  },
  mayBePublished(specifier, folder, workspace): boolean {
    const [question, alias] = specifier.split("\0");
    const dependencies = packagesAround(folder, workspace).flatMap((manifest) => manifest.dependencies);
    return question === "extern" && !dependencies.some((entry) => entry.alias === alias && entry.path);
  },
  findMember(from, name, workspace): SharedName[] {
    const packageRoot = { repo: from.repo, path: packagesAround(from, workspace)[0]?.root ?? "" };
    const own = sharedUnder(packageRoot, name, workspace);
    if (name.startsWith(SHARED.impl(""))) return own;
    if (!name.startsWith(SHARED.exportedMacro(""))) {
      const [nearest] = nearestFiles(
        own.filter((file) => !isCrateOfItsOwn(file, workspace)).map(({ path }) => path),
        from.path,
      );
      return own.filter(({ path }) => path === nearest);
    }
    const aliases = packagesAround(from, workspace).flatMap(({ dependencies }) =>
      dependencies.map(({ alias }) => alias),
    );
    const libraries = distinct(aliases).flatMap((alias) => libraryNamed(alias, from, workspace) ?? []);
    return libraries
      .flatMap(({ repo, path }) => sharedUnder({ repo, path: folderOf(path) }, name, workspace))
      .slice(0, 1);
  },
  builtIns,
  rootType: "<any>",
  hasTypedParameters: true,
};

const sharedUnder = ({ repo, path: folder }: FileRef, name: string, workspace: Workspace): SharedName[] =>
  sharedIn(repo, name, workspace).filter(({ path }) => isInFolder(path, folder));

function firstFile(candidates: string[], { repo, path: folder }: FileRef, workspace: Workspace): FileRef | undefined {
  const paths = candidates.flatMap((candidate) => followPath(folder, candidate) ?? []);
  const path = paths.find((candidate) => workspace.hasFile(repo, candidate));
  return path === undefined ? undefined : { repo, path };
}

function parentOf({ repo, path }: FileRef, workspace: Workspace): FileRef | undefined {
  const declarers = (name: string): string[] => workspace.sharers(repo, name).filter((other) => other !== path);
  const parents = declarers(SHARED.child(modulePathOf(path)));
  const startsCrate = (other: string): boolean =>
    workspace.sharers(repo, SHARED.child(modulePathOf(other))).length === 0;
  const parent = parents[0] ?? declarers(SHARED.childOfRoot(modulePathOf(path))).find(startsCrate);
  return parent === undefined ? undefined : { repo, path: parent };
}

/** The file itself, its parent, and so on. */
function ancestorsOf(file: FileRef, workspace: Workspace, depth = 0): FileRef[] {
  const parent = depth < MAX_NESTING ? parentOf(file, workspace) : undefined;
  return parent ? [file, ...ancestorsOf(parent, workspace, depth + 1)] : [file];
}

const isCrateOfItsOwn = (file: FileRef, workspace: Workspace): boolean =>
  LONE_TARGET.test(file.path) && !parentOf(file, workspace);

function rootOf(file: FileRef, workspace: Workspace): FileRef {
  const top = ancestorsOf(file, workspace).at(-1) ?? file;
  if (LONE_TARGET.test(top.path) || /^(lib|main)\.rs$/.test(baseName(top.path))) return top;
  // A macro may hide the line that declares it.
  const packageRoot = packagesAround({ ...top, path: folderOf(top.path) }, workspace)[0]?.root ?? "";
  const folders = foldersUp(folderOf(top.path)).filter(
    (folder) => folder === packageRoot || isInFolder(folder, packageRoot),
  );
  const roots = folders.flatMap((folder) => [childPath(folder, "lib.rs"), childPath(folder, "main.rs")]);
  return firstFile(roots, { ...top, path: "" }, workspace) ?? top;
}

/** Its own package, then any workspace. */
const packagesAround = (folder: FileRef, workspace: Workspace): (CargoManifest & { root: string })[] =>
  manifestsAround(MANIFEST, folder, workspace);

function libraryNamed(alias: string, from: FileRef, workspace: Workspace): FileRef | undefined {
  if (STANDARD.has(alias)) return undefined;
  const libraryAt = (repo: string, root: string | undefined): FileRef | undefined => {
    const manifest = root === undefined ? undefined : workspace.manifest(repo, childPath(root, MANIFEST));
    const path = (manifest as CargoManifest | undefined)?.library?.path;
    return path ? fileAt(repo, root ?? "", path, workspace) : undefined;
  };
  const packages = packagesAround(from, workspace);
  if (packages[0]?.library?.name === alias) return libraryAt(from.repo, packages[0].root);
  const dependency = packages
    .flatMap(({ dependencies, root }) => dependencies.map((entry) => ({ ...entry, root })))
    .find((entry) => entry.alias === alias);
  const near = dependency?.path && libraryAt(from.repo, followPath(dependency.root, dependency.path));
  if (near) return near;
  const [patched] = packages.flatMap(({ patches = [], root }) =>
    patches.flatMap(
      ([name, path]) => (name === dependency?.name && libraryAt(from.repo, followPath(root, path))) || [],
    ),
  );
  if (patched) return patched;
  const [provider] = workspace.providers(ECOSYSTEM, dependency?.name ?? alias, from.repo);
  return provider && libraryAt(provider.repo, provider.root);
}
