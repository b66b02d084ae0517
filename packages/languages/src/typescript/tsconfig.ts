import { childPath, type FileRef, folderOf, foldersUp, followPath, type Workspace } from "@vital/model";
import { type CompilerConfig, matchPaths, type PathMap } from "./manifests.ts";
import { packageProviders, splitPackage } from "./packages.ts";

/** Vite's and Angular's templates keep an application's aliases in a second file. */
const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.app.json"];
const MAX_EXTENDS = 8;

/** Options with their folders made relative to the repo. */
interface Aliases {
  baseUrl?: string;
  paths?: { map: PathMap; folder: string };
}

/** The repo-relative paths that `paths` and `baseUrl` make of a bare specifier, nearest config first. */
export function aliasTargets(specifier: string, { repo, path: folder }: FileRef, workspace: Workspace): string[] {
  return foldersUp(folder)
    .flatMap((home) => CONFIG_NAMES.map((name) => aliasesIn(repo, childPath(home, name), workspace, 0)))
    .flatMap(({ baseUrl, paths }) => [
      ...(paths ? matchPaths(paths.map, specifier).map((target) => followPath(baseUrl ?? paths.folder, target)) : []),
      baseUrl === undefined ? undefined : followPath(baseUrl, specifier),
    ])
    .filter((path) => path !== undefined);
}

function aliasesIn(repo: string, path: string, workspace: Workspace, depth: number): Aliases {
  const config = workspace.manifest(repo, path) as CompilerConfig | undefined;
  if (!config?.extends || depth > MAX_EXTENDS) return {};
  const folder = folderOf(path);
  const inherited = config.extends
    .slice(0, MAX_EXTENDS)
    .flatMap((specifier) => basePath(specifier, { repo, path: folder }, workspace) ?? [])
    .filter((base) => base !== path)
    .map((base) => aliasesIn(repo, base, workspace, depth + 1));
  return Object.assign(
    {},
    ...inherited,
    config.baseUrl !== undefined && { baseUrl: followPath(folder, config.baseUrl) },
    config.paths && { paths: { map: config.paths, folder } },
  );
}

function basePath(specifier: string, { repo, path: folder }: FileRef, workspace: Workspace): string | undefined {
  const { name, subpath } = splitPackage(specifier);
  const provider = packageProviders(name, repo, workspace).find((candidate) => candidate.repo === repo);
  const stem = specifier.startsWith(".")
    ? followPath(folder, specifier)
    : provider && followPath(provider.root, subpath);
  if (stem === undefined) return undefined;
  return [stem, `${stem}.json`, childPath(stem, "tsconfig.json")].find((path) => workspace.manifest(repo, path));
}
