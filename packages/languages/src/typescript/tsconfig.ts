import { childPath, type FileRef, fileId, folderOf, foldersUp, getOrCreate, type Workspace } from "@vital/model";
import { type CompilerConfig, matchPaths, type PathMap } from "./manifests.ts";
import { packageProviders, splitPackage } from "./packages.ts";
import { locate } from "./siblings.ts";

/** Vite's and Angular's templates keep an application's aliases in a second file. */
const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.app.json"];
const MAX_EXTENDS = 8;
/** In a shared config, it stands for the folder of the one that extends it. */
const CONFIG_DIR = /^\$\{configDir\}\/?/;

/** Options, each with the folder of the config that set it. */
interface Aliases {
  baseUrl?: { path: string; folder: FileRef };
  paths?: { map: PathMap; folder: FileRef };
}

const below = ({ repo, path }: FileRef, relative: string): FileRef => ({ repo, path: childPath(path, relative) });

/** The places that `paths` and `baseUrl` make of a bare specifier, nearest config first. */
export function aliasTargets(specifier: string, { repo, path }: FileRef, workspace: Workspace): FileRef[] {
  return foldersUp(path)
    .flatMap((folder) => {
      const configFolder = { repo, path: folder };
      return CONFIG_NAMES.flatMap((name) =>
        targetsOf(specifier, aliasesIn(below(configFolder, name), workspace), configFolder),
      );
    })
    .flatMap((target) => locate(target, workspace) ?? []);
}

/** Whether a pattern of `paths` is written for it. A lone `*` fits every library too. */
export function isAlias(specifier: string, { repo, path }: FileRef, workspace: Workspace): boolean {
  const configs = foldersUp(path).flatMap((folder) => CONFIG_NAMES.map((name) => below({ repo, path: folder }, name)));
  const patterns = configs.flatMap((config) => aliasesIn(config, workspace).paths?.map ?? []);
  const specific = patterns.filter(([pattern]) => pattern !== "*");
  return matchPaths(specific, specifier).length > 0;
}

function targetsOf(specifier: string, { baseUrl, paths }: Aliases, configFolder: FileRef): FileRef[] {
  const follow = (folder: FileRef, written: string): FileRef =>
    CONFIG_DIR.test(written) ? below(configFolder, written.replace(CONFIG_DIR, "")) : below(folder, written);
  const base = baseUrl && follow(baseUrl.folder, baseUrl.path);
  const mapped = paths ? matchPaths(paths.map, specifier).map((target) => follow(base ?? paths.folder, target)) : [];
  return base ? [...mapped, below(base, specifier)] : mapped;
}

/** Configs that extend each other would be read along exponentially many paths, but for `known`. */
function aliasesIn(file: FileRef, workspace: Workspace, depth = 0, known = new Map<string, Aliases>()): Aliases {
  const config = workspace.manifest(file.repo, file.path) as CompilerConfig | undefined;
  if (!config?.extends || depth > MAX_EXTENDS) return {};
  const folder = { repo: file.repo, path: folderOf(file.path) };
  const inherited = config.extends
    .slice(0, MAX_EXTENDS)
    .flatMap((specifier) => baseConfig(specifier, folder, workspace) ?? [])
    .filter((base) => fileId(base) !== fileId(file))
    .map((base) => getOrCreate(known, `${depth} ${fileId(base)}`, () => aliasesIn(base, workspace, depth + 1, known)));
  return Object.assign(
    {},
    ...inherited,
    config.baseUrl !== undefined && { baseUrl: { path: config.baseUrl, folder } },
    config.paths && { paths: { map: config.paths, folder } },
  );
}

function baseConfig(specifier: string, folder: FileRef, workspace: Workspace): FileRef | undefined {
  const { name, subpath } = splitPackage(specifier);
  const [written] = specifier.startsWith(".")
    ? [below(folder, specifier)]
    : packageProviders(name, folder.repo, workspace).map(({ repo, root }) => below({ repo, path: root }, subpath));
  const stem = written && locate(written, workspace);
  if (!stem) return undefined;
  return [stem, { ...stem, path: `${stem.path}.json` }, below(stem, "tsconfig.json")].find(({ repo, path }) =>
    workspace.manifest(repo, path),
  );
}
