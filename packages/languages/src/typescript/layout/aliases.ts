// What the configuration around a folder makes of a specifier that is not relative.
import { isBuiltin } from "node:module";
import { baseName, childPath, type FileRef, fileId, folderOf, foldersUp, groupBy, type Workspace } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import type { PackageManifest } from "../manifests.ts";
import { packagesAround, splitPackage } from "../packages.ts";
import { below } from "../siblings.ts";
import { type CompilerOptions, configsFor, pathsTarget } from "../tsconfig.ts";
import { isAnchored, PROJECT_FOLDER } from "./constants.ts";
import { FRAMEWORKS } from "./default-aliases.ts";
import { isAliasIn, matchPaths, type PathMap, prefixAlias } from "./path-maps.ts";
import { isToolConfig, pathOfTarget, type ToolConfig } from "./tool-config.ts";

/** A place, which may be out of its repo, or another specifier. */
export type Target = FileRef | string;

interface AliasTable {
  map: PathMap;
  follow(target: string): Target[];
  /** A test runner's may put a mock in the place of what the product imports. */
  of?: "compiler" | "tests";
}

export interface Aliased {
  targets: Target[];
  isAlias: boolean;
}

/** Folders that hold the configuration of the project around them. */
const CONFIG_FOLDER = /^(\..*|configs?|conf|build|webpack|scripts|tools|internals|tests?)$/;
const MOCK = /(^|\/)(__)?(mocks?|stubs?)(__)?\/|(^|[/._-])(mock|stub)\b|Mock\b/;

/** The tools' configuration files, and package.json, by the folder of their project. */
const toolConfigsByFolder = cachedPer((manifests: ReadonlyMap<string, unknown>) => {
  const isInside = (folder: string): boolean =>
    CONFIG_FOLDER.test(baseName(folder)) && !manifests.has(childPath(folder, "package.json"));
  const paths = [...manifests.keys()].filter((path) => isToolConfig(path) || baseName(path) === "package.json");
  return groupBy(paths, (path) => foldersUp(folderOf(path)).find((folder) => !isInside(folder)));
});

function toolTables(root: FileRef, workspace: Workspace): AliasTable[] {
  const paths = toolConfigsByFolder(workspace.manifests(root.repo)).get(root.path) ?? [];
  const configs = paths.map((path) => ({
    ...(workspace.manifest(root.repo, path) as Partial<ToolConfig & PackageManifest>),
    path,
  }));
  const followFrom =
    (path: string) =>
    (target: string): Target[] => {
      const place = { ...root, path: pathOfTarget(target, folderOf(path), root.path) };
      const installed = target.split("node_modules/").slice(1).at(-1);
      return installed ? [installed] : isAnchored(target) ? [place] : [place, target];
    };
  const { name, published = [] } = configs.find(({ path }) => baseName(path) === "package.json") ?? {};
  const defaults = FRAMEWORKS.flatMap(({ dependency, config: pattern, aliases }) => {
    const config = configs.find(({ path }) => pattern?.test(baseName(path)));
    if (!config && !published.includes(dependency)) return [];
    const folders = Object.entries(aliases({ root, name, settings: config?.settings ?? {} }, workspace));
    return folders.flatMap(([alias, folder]) =>
      prefixAlias(alias, [isAnchored(folder) ? folder : `${PROJECT_FOLDER}/${folder}`]),
    );
  });
  const framework: AliasTable = { map: defaults, follow: followFrom(childPath(root.path, "package.json")) };
  // A framework's own aliases may start those that the project adds.
  const throughDefaults = (follow: AliasTable["follow"]) => (target: string) =>
    matchPaths(defaults, target)?.flatMap(framework.follow) ?? follow(target);
  return [
    ...configs.map(({ path, aliases = [] }) => ({ map: aliases, follow: throughDefaults(followFrom(path)) })),
    framework,
    ...configs.map(
      ({ path, testAliases = [] }): AliasTable => ({ map: testAliases, follow: followFrom(path), of: "tests" }),
    ),
  ];
}

function compilerTable(options: CompilerOptions): AliasTable[] {
  const { paths, baseUrl } = options;
  return [
    { of: "compiler", map: paths?.map ?? [], follow: (target) => [pathsTarget(target, options) ?? []].flat() },
    {
      of: "compiler",
      map: baseUrl ? [["*", ["*"]]] : [],
      follow: (target) => (baseUrl ? [below(baseUrl, target)] : []),
    },
  ];
}

/** Those of the import map in `root` whose scope holds `folder`, innermost first. */
function importMapTables(root: FileRef, folder: FileRef, workspace: Workspace): AliasTable[] {
  const manifestAt = ({ repo, path }: FileRef): PackageManifest | undefined =>
    workspace.manifest(repo, path) as PackageManifest | undefined;
  const configs = ["deno.json", "deno.jsonc"].map((name) => below(root, name));
  const named = configs.flatMap((config) => manifestAt(config)?.importMap ?? []);
  const files = [...configs, ...(named.length > 0 ? named : ["import_map.json"]).map((path) => below(root, path))];
  return files.flatMap((file) => {
    const base = { ...file, path: folderOf(file.path) };
    const follow = (target: string): Target[] => [/^\.{0,2}\//.test(target) ? below(base, target) : target];
    return (manifestAt(file)?.scopes ?? [])
      .filter(([scope]) => scope === "./" || foldersUp(folder.path).includes(below(base, scope).path))
      .sort(([a], [b]) => b.length - a.length)
      .map(([, map]) => ({ map, follow }));
  });
}

/** For each folder that has any, from the nearest outwards. */
function tablesAround(folder: FileRef, workspace: Workspace): AliasTable[][] {
  return workspace.remember(`aliases ${fileId(folder)}`, () =>
    foldersUp(folder.path).map((path) => {
      const root = { ...folder, path };
      return [
        ...configsFor(folder, path, workspace).flatMap(compilerTable),
        ...importMapTables(root, folder, workspace),
        ...workspace.remember(`tools ${fileId(root)}`, () => toolTables(root, workspace)),
      ].filter(({ map }) => map.length > 0);
    }),
  );
}

/** One file may give each of its builds, such as Electron's main process and its windows, an alias of the same name. */
function nearness([target]: Target[], folder: FileRef): number {
  const outer = foldersUp(folder.path);
  return typeof target === "object" ? foldersUp(target.path).filter((path) => outer.includes(path)).length : 0;
}

/** The nearest project that has an alias for a specifier hides those around it. */
export function aliased(specifier: string, folder: FileRef, workspace: Workspace): Aliased {
  const targets: Target[] = [];
  const { name } = splitPackage(specifier);
  const isDependency = (): boolean =>
    isBuiltin(specifier) || packagesAround(folder, workspace).some(({ published }) => published?.includes(name));
  let isAlias = false;
  for (const tables of tablesAround(folder, workspace)) {
    // Where an alias cannot be read, the compiler's config may still say what it means.
    for (const { map, follow, of } of isAlias ? tables.filter((table) => table.of === "compiler") : tables) {
      const matched = matchPaths(map, specifier, (each) => nearness(each.flatMap(follow), folder));
      if (!matched || (of === "tests" && (isDependency() || matched.some((target) => MOCK.test(target))))) continue;
      targets.push(...matched.flatMap(follow));
      isAlias ||= isAliasIn(map, specifier);
    }
    if (isAlias && targets.length > 0) break;
  }
  return { targets, isAlias };
}
