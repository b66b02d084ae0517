import { baseName } from "@vital/model";
import { asTable, asText, readJson, type Table } from "../projects/read-manifest.ts";

/** Maps a pattern with at most one `*` to the paths that it may stand for. */
export type PathMap = [pattern: string, targets: string[]][];

export interface PackageManifest {
  name?: string;
  /** `.` and `./subpath` come from `exports` and `main`; `#name` from `imports`. */
  entries: PathMap;
  /** The packages that it gets from a registry. Absent from a summary of extractor 4 or earlier. */
  published?: string[];
}

export interface CompilerConfig {
  extends: string[];
  baseUrl?: string;
  paths?: PathMap;
  rootDir?: string;
  outDir?: string;
}

const MAX_NESTING = 32;
const DEPENDENCY_LISTS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const LOCAL_VERSION = /^(workspace|file|link|portal):/;

/** Every path in a value, through any nesting of conditions and fallbacks. */
function pathsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  return depth < MAX_NESTING ? Object.values(asTable(value)).flatMap((inner) => pathsIn(inner, depth + 1)) : [];
}

const toPathMap = (value: unknown): PathMap =>
  Object.entries(asTable(value)).map(([key, paths]) => [key, pathsIn(paths)]);

/** Shared configs have any name, but live in a folder that says what they are. */
export const isManifest = (path: string): boolean =>
  baseName(path) === "package.json" || /([tj]sconfig|typescript-config)[^/]*(\/[^/]+)?\.json$/.test(path);

export function summarizeManifest(path: string, text: string): PackageManifest | CompilerConfig {
  const json = readJson(text);
  return baseName(path) === "package.json" ? summarizePackage(json) : summarizeConfig(json);
}

function summarizePackage(json: Table): PackageManifest {
  const subpaths = toPathMap(json.exports).filter(([key]) => key.startsWith("."));
  const exported =
    subpaths.length > 0 ? subpaths.filter(([key]) => key === ".").flatMap(([, paths]) => paths) : json.exports;
  const main = pathsIn([exported, json.source, json.module, json.main, json.types]);
  return {
    name: asText(json.name),
    entries: [[".", main], ...subpaths.filter(([key]) => key !== "."), ...toPathMap(json.imports)],
    published: DEPENDENCY_LISTS.flatMap((list) => Object.entries(asTable(json[list])))
      .flatMap(([name, version]) => (LOCAL_VERSION.test(asText(version) ?? "") ? [] : name))
      .sort(),
  };
}

function summarizeConfig(json: Table): CompilerConfig {
  const options = asTable(json.compilerOptions);
  return {
    extends: pathsIn(json.extends),
    baseUrl: asText(options.baseUrl),
    paths: options.paths ? toPathMap(options.paths) : undefined,
    rootDir: asText(options.rootDir),
    outDir: asText(options.outDir),
  };
}

/** The targets of the pattern that fits best: an exact one, or else the one with the longest prefix. */
export function matchPaths(map: PathMap, specifier: string): string[] {
  const exact = map.find(([pattern]) => pattern === specifier);
  if (exact) return exact[1];
  const matches = map.flatMap(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.slice(prefix.length).endsWith(suffix))
      return [];
    const wild = specifier.slice(prefix.length, specifier.length - suffix.length);
    return [{ prefix, targets: targets.map((target) => target.split("*").join(wild)) }];
  });
  return matches.sort((a, b) => b.prefix.length - a.prefix.length)[0]?.targets ?? [];
}
