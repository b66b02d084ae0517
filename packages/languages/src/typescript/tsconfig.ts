// Which of the compiler's configs a folder's files are built with, and what those say after `extends`.
import { posix } from "node:path";
import {
  childPath,
  distinct,
  type FileRef,
  fileId,
  folderOf,
  getOrCreate,
  groupBy,
  type Workspace,
} from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { fitsGlob } from "../projects/globs.ts";
import type { PathMap } from "./layout/path-maps.ts";
import { type CompilerConfig, isCompilerConfig } from "./manifests.ts";
import { packageRoots, splitPackage } from "./packages.ts";
import { below, locate } from "./siblings.ts";

/** They hold for a folder whatever they include. Vite's and Angular's templates keep an application's aliases in the last. */
const USUAL_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.app.json"];
const MAX_EXTENDS = 8;
/** In a shared config, it stands for the folder of the one that extends it. */
const CONFIG_DIR = /^\$\{configDir\}\/?/;

/** Each place is normalised, and may lead out of its repo. */
export interface CompilerOptions {
  include?: FileRef[];
  exclude?: FileRef[];
  baseUrl?: FileRef;
  paths?: { map: PathMap; follow(target: string): FileRef };
  rootDir?: FileRef;
  rootDirs?: FileRef[];
  outDir?: FileRef;
  declarationDir?: FileRef;
  moduleSuffixes?: string[];
}

const configsByFolder = cachedPer((manifests: ReadonlyMap<string, unknown>) =>
  groupBy([...manifests.keys()].filter(isCompilerConfig), folderOf),
);

interface Config extends CompilerOptions {
  isUsual: boolean;
}

/** The configs in a folder, and those that they refer to: the usual ones first, then what is referred to. */
export function configsIn(folder: FileRef, workspace: Workspace): Config[] {
  const { repo } = folder;
  return workspace.remember(`tsconfig ${fileId(folder)}`, () => {
    const paths = configsByFolder(workspace.manifests(repo)).get(folder.path) ?? [];
    // Asked for by name, since one may be a link.
    const usual = USUAL_NAMES.map((name) => childPath(folder.path, name)).filter((path) =>
      workspace.manifest(repo, path),
    );
    const references = usual.flatMap((path) => (workspace.manifest(repo, path) as CompilerConfig).references ?? []);
    // A reference to a folder's own config needs no following, since its files find that above them.
    const referred = references.flatMap((path) =>
      /(?<!\/tsconfig)\.json$/.test(path) ? below(folder, path).path : [],
    );
    return distinct([...usual.slice(0, 1), ...referred, ...usual, ...paths]).flatMap((path) => {
      const options = optionsOf({ repo, path }, { repo, path: folderOf(path) }, workspace);
      const isUsual = usual.includes(path);
      return options
        ? {
            ...options,
            isUsual,
            include:
              options.include ??
              (isUsual || referred.includes(path) ? [below({ repo, path: folderOf(path) }, "**")] : []),
          }
        : [];
    });
  });
}

/** Those in `outer` that may hold for the files of `folder`, which is in it. Those that include the folder come first. */
export function configsFor(folder: FileRef, outer: string, workspace: Workspace): CompilerOptions[] {
  const configs = configsIn({ ...folder, path: outer }, workspace);
  const including = configs.filter((config) => includes(config, folder.path));
  return distinct([...including, ...configs.filter(({ isUsual }) => isUsual)]);
}

function includes({ include = [], exclude = [] }: CompilerOptions, folder: string): boolean {
  // A pattern that ends in a name with no dot is a folder, with all that is below it.
  const foldersOf = ({ path }: FileRef): string => (/\.[^/]*$|(^|\/)\*$/.test(path) ? folderOf(path) : `${path}/**`);
  const isExcluded = exclude.some(({ path }) => fitsGlob(folder, `${path.replace(/\/\*\*\/\*$/, "")}/**`));
  return !isExcluded && include.some((pattern) => fitsGlob(folder, foldersOf(pattern)));
}

/** Configs that extend each other would be read along exponentially many paths, but for `known`. */
function optionsOf(
  file: FileRef,
  configDir: FileRef,
  workspace: Workspace,
  depth = 0,
  known = new Map<string, CompilerOptions | undefined>(),
): CompilerOptions | undefined {
  const config = workspace.manifest(file.repo, file.path) as CompilerConfig | undefined;
  if (!config?.extends || depth > MAX_EXTENDS) return undefined;
  const folder = { repo: file.repo, path: folderOf(file.path) };
  const inherited = config.extends
    .slice(0, MAX_EXTENDS)
    .flatMap((specifier) => baseConfig(specifier, folder, workspace) ?? [])
    .filter((base) => fileId(base) !== fileId(file))
    .map((base) =>
      getOrCreate(known, `${depth} ${fileId(base)}`, () => optionsOf(base, configDir, workspace, depth + 1, known)),
    );
  const follow = (written: string): FileRef =>
    CONFIG_DIR.test(written) ? below(configDir, written.replace(CONFIG_DIR, "")) : below(folder, written);
  const place = (written: string | undefined): FileRef | undefined =>
    written === undefined ? undefined : follow(written);
  const own: CompilerOptions = {
    include: config.include?.map(follow),
    exclude: config.exclude?.map(follow),
    baseUrl: place(config.baseUrl),
    paths: config.paths && { map: config.paths, follow },
    rootDir: place(config.rootDir),
    rootDirs: config.rootDirs?.map(follow),
    outDir: place(config.outDir),
    declarationDir: place(config.declarationDir),
    moduleSuffixes: config.moduleSuffixes,
  };
  return Object.assign({}, ...inherited, Object.fromEntries(Object.entries(own).filter(([, value]) => value)));
}

/** Where a target of `paths` is. */
export const pathsTarget = (target: string, { baseUrl, paths }: CompilerOptions): FileRef | undefined =>
  baseUrl && !CONFIG_DIR.test(target) ? below(baseUrl, target) : paths?.follow(target);

function baseConfig(specifier: string, folder: FileRef, workspace: Workspace): FileRef | undefined {
  const { name, subpath } = splitPackage(specifier);
  const [written] = specifier.startsWith(".")
    ? [below(folder, specifier)]
    : packageRoots(name, folder, workspace).map((root) => below(root, subpath));
  const stem = written && locate(written, workspace);
  if (!stem) return undefined;
  return [stem, { ...stem, path: `${stem.path}.json` }, below(stem, "tsconfig.json")].find(({ repo, path }) =>
    workspace.manifest(repo, path),
  );
}

/** The same place in each of the other folders that `rootDirs` merges with its own. */
export function inOtherRoots({ path }: FileRef, { rootDirs = [] }: CompilerOptions): FileRef[] {
  const rests = rootDirs
    .map((root) => posix.relative(`/${root.path}`, `/${path}`))
    .filter((rest) => !rest.startsWith(".."));
  const [rest] = rests.sort((a, b) => a.length - b.length);
  return rest === undefined ? [] : rootDirs.map((root) => below(root, rest));
}
