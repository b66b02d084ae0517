// A package is a folder. Each of its files shares what it declares, under the folder's name.
import {
  childPath,
  distinct,
  type FileRef,
  fileId,
  folderOf,
  foldersUp,
  followPath,
  type Module,
  type ModuleRules,
  type SharedName,
  type Workspace,
} from "@vital/model";
import { manifestsAround, sharedIn } from "../projects/look-ups.ts";
import { isSample } from "../projects/samples.ts";
import { builtIns } from "./built-ins.ts";
import { type GoManifest, isManifest, MANIFEST, summarizeManifest, WORKSPACE } from "./manifest.ts";

const ECOSYSTEM = "go";

export const namespaceOf = (folder: string): string => `${encodeURI(folder.toWellFormed())}:`;

/** Starts the names of a file that the default build leaves out. */
export const VARIANT = "variant ";

/** Starts a specifier for the names of the file's own package that start with the rest of it. */
export const OWN = ".:";

const PREDECLARED: ReadonlySet<string> = new Set(
  `any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64 imag int
   int8 int16 int32 int64 len make max min new panic print println real recover rune string uint uint8 uint16 uint32
   uint64 uintptr`.split(/\s+/),
);

/** If more interfaces than this are shared under one method, only a type's own package is searched. */
const MAX_INTERFACES = 100;

/** What an interface is shared as. One method is enough to find it by. */
export const interfaceKey = (method: string): string => `interface ${method}`;

export const goModules: ModuleRules = {
  isManifest,
  summarizeManifest,
  packagesOf: ({ manifests }) =>
    [...manifests].flatMap(([path, manifest]) => {
      const name = isManifest(path) ? (manifest as GoManifest).module : undefined;
      return name && isPublished(name, folderOf(path)) ? [{ ecosystem: ECOSYSTEM, name, root: folderOf(path) }] : [];
    }),
  findModule(specifier, from, workspace): Module | undefined {
    const isOwn = specifier.startsWith(OWN);
    const folder = isOwn ? from : findFolder(specifier, from, workspace);
    const prefix = isOwn ? specifier.slice(OWN.length) : "";
    return folder && { ...folder, isFolder: true, namespace: namespaceOf(folder.path) + prefix };
  },
  mayBePublished(specifier, from, workspace): boolean {
    const own = manifestsAround<GoManifest>(MANIFEST, from, workspace).at(0);
    const isOurs = (name: string): boolean =>
      name === own?.module ||
      own?.replaces.some(([module, target]) => module === name && target.startsWith(".")) ||
      workspace.isOffered(ECOSYSTEM, name);
    if (specifier.startsWith(".")) return false;
    // A module that is required may have a name that starts with one of ours.
    const module = foldersUp(specifier).find((name) => name && (isOurs(name) || own?.requires.includes(name)));
    return module === undefined || !isOurs(module);
  },
  // Only a folder of the index is ever found, and what the language declares is looked up there first.
  isOwnName: (name, { namespace }) =>
    namespace !== undefined && !PREDECLARED.has(name.slice(name.lastIndexOf(" ") + 1)),
  findMember({ repo, namespace }, name, workspace): SharedName[] {
    const usual = sharedIn(repo, namespace + name, workspace);
    return usual.length > 0 ? usual : sharedIn(repo, namespace + VARIANT + name, workspace);
  },
  findInterfaces(methods, from, workspace): SharedName[] {
    const required =
      (methods.length > 0 && manifestsAround<GoManifest>(MANIFEST, from, workspace).at(0)?.requires) || [];
    const repos = required.flatMap((name) => workspace.providers(ECOSYSTEM, name, from.repo)).map(({ repo }) => repo);
    return distinct([from.repo, ...repos]).flatMap((repo) =>
      methods.flatMap((method) => {
        const all = sharedIn(repo, interfaceKey(method), workspace);
        const isNear = ({ path }: FileRef): boolean => repo === from.repo && folderOf(path) === from.path;
        return all.length > MAX_INTERFACES ? all.filter(isNear) : all;
      }),
    );
  },
  convertsByCall: true,
  hasTypedParameters: true,
  builtIns,
};

/** Not a vendored copy. The host's name says nothing of whether it is a sample. */
const isPublished = (name: string, root: string): boolean =>
  !root.split("/").includes("vendor") && !isSample(root, name.replace(/^[^/]*\./, ""));

/** The modules that a folder's files take from a folder or from another module, whatever the registry has. */
function replacementsFor(from: FileRef, workspace: Workspace): Map<string, FileRef | string> {
  const { repo } = from;
  const [own] = manifestsAround<GoManifest>(MANIFEST, from, workspace);
  const [work] = manifestsAround<GoManifest>(WORKSPACE, from, workspace);
  const used = (work?.uses ?? []).flatMap((folder) => followPath(work?.root ?? "", folder) ?? []);
  const shared = work && (!own || used.includes(own.root)) ? work : undefined;
  const replaced = [own, shared].flatMap((manifest) =>
    (manifest?.replaces ?? []).flatMap(([name, target]): [string, FileRef | string][] => {
      const path = followPath(manifest?.root ?? "", target);
      return !target.startsWith(".") ? [[name, target]] : path === undefined ? [] : [[name, { repo, path }]];
    }),
  );
  const modules = [...(shared ? used : []), ...(own ? [own.root] : [])].flatMap((path): [string, FileRef][] => {
    const name = (workspace.manifest(repo, childPath(path, MANIFEST)) as GoManifest | undefined)?.module;
    return name ? [[name, { repo, path }]] : [];
  });
  return new Map([...replaced, ...modules]);
}

/** The module with the longest name that has the folder, or else a vendored copy. */
function findFolder(specifier: string, from: FileRef, workspace: Workspace): FileRef | undefined {
  const at = (repo: string, root: string, relative: string): FileRef | undefined => {
    const path = followPath(root, relative);
    return path !== undefined && workspace.hasFolder(repo, path) ? workspace.realPlace({ repo, path }) : undefined;
  };
  if (specifier.startsWith(".")) return at(from.repo, from.path, specifier);

  const replacements = workspace.remember(`go ${fileId(from)}`, () => replacementsFor(from, workspace));
  for (const name of foldersUp(specifier).filter(Boolean)) {
    const rest = specifier.slice(name.length);
    const replacement = replacements.get(name);
    const near = typeof replacement === "object" && at(replacement.repo, replacement.path, rest);
    if (near) return near;
    // A fork may be indexed under either name.
    for (const offered of typeof replacement === "string" ? [replacement, name] : [name]) {
      const [provider] = workspace.providers(ECOSYSTEM, offered, from.repo, ({ repo, root }) => !!at(repo, root, rest));
      if (provider) return at(provider.repo, provider.root, rest);
    }
  }
  const vendors = foldersUp(from.path).map((folder) => at(from.repo, folder, "vendor"));
  return vendors.map((vendor) => vendor && at(vendor.repo, vendor.path, specifier)).find(Boolean);
}
