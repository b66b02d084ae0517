import { type FileRef, fileId, foldersUp, type Module, type ModuleRules, type Workspace } from "@vital/model";
import { builtIns } from "./built-ins.ts";
import { aliased } from "./layout/aliases.ts";
import { entriesFor, entryTargets, sourcesAround } from "./layout/entry-points.ts";
import { chooseVariants, moduleAt } from "./layout/files.ts";
import { isManifest, summarizeManifest } from "./manifests.ts";
import { packageRoots, packagesAround, packagesOf, splitPackage, withoutRegistry } from "./packages.ts";
import { mayBePublished } from "./published.ts";
import { asSibling, below, locate } from "./siblings.ts";
import { type CompilerOptions, configsFor, inOtherRoots } from "./tsconfig.ts";

export const MAIN_EXPORT = "module.exports";

/** A bundler then gives the file's text, its address or a worker, and not its exports. */
const TRANSFORMED =
  /[?&](raw|url|inline|(shared)?worker|modulePath|nodeWorker|asset)\b|\b(raw|file|url|worker)-loader\b.*!/;
const CROSS_PLATFORM = /^(react-native(-web)?|expo|@nativescript\/core)$/;

export const nodeModules: ModuleRules = {
  isManifest,
  summarizeManifest,
  packagesOf: (repo) => [...packagesOf(repo), asSibling(repo.name)],
  findModule(specifier, folder, workspace): Module | undefined {
    const plain = specifier.slice(specifier.lastIndexOf("!") + 1).replace(/\?.*/s, "");
    const suffixes = (): string[] | undefined =>
      workspace.remember(`suffixes ${fileId(folder)}`, () => platformSuffixes(folder, workspace));
    for (const written of placesOf(plain, folder, workspace)) {
      const place = locate(written, workspace);
      const module = place && moduleAt(place, suffixes, workspace);
      if (module) return plain !== specifier && TRANSFORMED.test(specifier) ? { ...module, namespace: "?" } : module;
    }
    return undefined;
  },
  chooseVariants,
  mayBePublished,
  libraryOf: withoutRegistry,
  passesWildcard: (name) => name !== "default" && name !== MAIN_EXPORT,
  mainExport: MAIN_EXPORT,
  builtIns,
  rootType: "<root>",
};

const configsAround = (folder: FileRef, workspace: Workspace): CompilerOptions[] =>
  foldersUp(folder.path).flatMap((outer) => configsFor(folder, outer, workspace));

function platformSuffixes(folder: FileRef, workspace: Workspace): string[] | undefined {
  const written = configsAround(folder, workspace).find(({ moduleSuffixes }) => moduleSuffixes)?.moduleSuffixes;
  const dependencies = packagesAround(folder, workspace).flatMap(({ published = [] }) => published);
  return written?.filter(Boolean) ?? (dependencies.some((name) => CROSS_PLATFORM.test(name)) ? [] : undefined);
}

/** Lazy, so that a file depends only on the places that were tried. */
function* placesOf(specifier: string, folder: FileRef, workspace: Workspace): Generator<FileRef> {
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const place = below(folder, specifier);
    yield* placesAt(place, workspace);
    yield* configsAround(folder, workspace).flatMap((config) => inOtherRoots(place, config));
    return;
  }
  const { targets } = aliased(specifier, folder, workspace);
  for (const target of targets)
    yield* typeof target === "string" ? inPackage(target, folder, workspace) : placesAt(target, workspace);
  if (targets.some((target) => typeof target === "string")) return;
  if (!/^[#/]/.test(specifier)) return yield* inPackage(specifier, folder, workspace);

  const root = { ...folder, path: packagesAround(folder, workspace)[0]?.root ?? "" };
  // A development server serves the project's folder.
  if (specifier.startsWith("/")) return yield below(root, specifier);
  for (const entry of entriesFor(specifier, root, workspace) ?? []) {
    if (!entry.startsWith(".")) yield* inPackage(entry, folder, workspace);
  }
  yield* entryTargets(specifier, root, workspace);
}

/** A path may also name a package's folder, or build output. */
function* placesAt(written: FileRef, workspace: Workspace): Generator<FileRef> {
  const place = locate(written, workspace);
  if (!place) return;
  yield place;
  if (entriesFor(".", place, workspace)) yield* entryTargets(".", place, workspace);
  yield* sourcesAround(place, workspace);
}

function inPackage(specifier: string, folder: FileRef, workspace: Workspace): FileRef[] {
  const { name, subpath } = splitPackage(withoutRegistry(specifier));
  return packageRoots(name, folder, workspace).flatMap((root) => {
    // Before `exports`, a subpath was a folder with a manifest of its own.
    const inner = below(root, subpath);
    const hasOwnEntry = subpath !== "." && entriesFor(".", inner, workspace);
    return [...entryTargets(subpath, root, workspace), ...(hasOwnEntry ? entryTargets(".", inner, workspace) : [])];
  });
}
