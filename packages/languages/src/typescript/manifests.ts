import { baseName } from "@vital/model";
import { asList, asTable, asText, asTexts, readJson, readYaml, type Table } from "../projects/read-manifest.ts";
import type { PathMap } from "./layout/path-maps.ts";
import { isToolConfig, summarizeToolConfig, type ToolConfig, toolConfigIn } from "./layout/tool-config.ts";

/** Of package.json, deno.json, an import map or pnpm-workspace.yaml. A summary of extractor 4 or earlier has only `name` and `entries`. */
export interface PackageManifest extends Partial<ToolConfig> {
  name?: string;
  /** The first number of its version. */
  major?: string;
  isPrivate?: boolean;
  /** `.` and `./subpath` come from `exports` and `main`; `#name` from `imports`. */
  entries: PathMap;
  /** The packages that it gets from a registry. */
  published?: string[];
  /** Of those, the ones that it takes in only one major version. */
  majors?: [name: string, major: string][];
  /** The dependencies that are a folder, which starts with a dot, or a package of its workspace. */
  local?: [name: string, target: string][];
  /** The dependencies that a registry has under another name. */
  renamed?: [name: string, published: string][];
  /** Patterns for the folders of its workspace's members. */
  members?: string[];
  /** An import map, for each folder that has its own. */
  scopes?: [folder: string, imports: PathMap][];
  /** The file that holds its import map. */
  importMap?: string;
}

export interface CompilerConfig {
  extends: string[];
  references?: string[];
  /** From `include` and `files`. */
  include?: string[];
  exclude?: string[];
  baseUrl?: string;
  paths?: PathMap;
  rootDir?: string;
  rootDirs?: string[];
  outDir?: string;
  declarationDir?: string;
  moduleSuffixes?: string[];
}

export const PACKAGE_FILES: readonly string[] = ["package.json", "deno.json", "deno.jsonc", "jsr.json"];
export const PNPM_WORKSPACE = "pnpm-workspace.yaml";

const MAX_NESTING = 32;
const DEPENDENCY_LISTS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const IMPORT_MAP = /(^|[/._-])import[_-]?map[^/]*\.json$/i;

/** Every path in a value, through any nesting of conditions and fallbacks. */
function pathsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  return depth < MAX_NESTING ? Object.values(asTable(value)).flatMap((inner) => pathsIn(inner, depth + 1)) : [];
}

const toPathMap = (value: unknown): PathMap =>
  Object.entries(asTable(value)).map(([key, paths]) => [key, pathsIn(paths)]);

export const isPackageFile = (path: string): boolean => PACKAGE_FILES.includes(baseName(path));

/** Shared configs have any name, but live in a folder that says what they are. */
export const isCompilerConfig = (path: string): boolean =>
  !isPackageFile(path) && /([tj]sconfig|typescript-config)[^/]*(\/[^/]+)?\.json$/.test(path);

export const isManifest = (path: string): boolean =>
  isPackageFile(path) ||
  baseName(path) === PNPM_WORKSPACE ||
  isCompilerConfig(path) ||
  IMPORT_MAP.test(path) ||
  isToolConfig(path);

export async function summarizeManifest(
  path: string,
  text: string,
): Promise<PackageManifest | CompilerConfig | ToolConfig> {
  if (baseName(path) === PNPM_WORKSPACE) return { entries: [], members: asTexts((await readYaml(text)).packages) };
  if (isCompilerConfig(path)) return summarizeConfig(readJson(text));
  if (isToolConfig(path)) return summarizeToolConfig(path, text);
  return baseName(path) === "package.json" ? summarizePackage(readJson(text)) : summarizeDeno(readJson(text));
}

function entriesOf(json: Table): PathMap {
  const subpaths = toPathMap(json.exports).filter(([key]) => key.startsWith("."));
  const exported =
    subpaths.length > 0 ? subpaths.filter(([key]) => key === ".").flatMap(([, paths]) => paths) : json.exports;
  const main = pathsIn([
    exported,
    json.source,
    json.module,
    json.main,
    json.types,
    json.typings,
    json.svelte,
    asText(json["react-native"]),
    asText(json.browser),
  ]);
  return [[".", main], ...subpaths.filter(([key]) => key !== ".")];
}

const majorOf = (version: unknown): string | undefined =>
  /^[\^~=v]?(\d+)(\.[\w.+-]*)?$/.exec(asText(version) ?? "")?.[1];

/** `@scope/name@1.2` is `@scope/name`. */
const withoutVersion = (name: string): string => name.replace(/(?!^)@.*/, "");

/** What a dependency stands for, unless it comes from a registry. */
function localTarget(name: string, version: string): string | undefined {
  const [, protocol, target = ""] = /^(?:(workspace|file|link|portal):|(?=\.\.?\/))(.*)/.exec(version) ?? [];
  if (target.startsWith(".")) return target;
  if (protocol === "workspace")
    return /.@/.test(target) ? withoutVersion(target) : target.includes("/") ? `./${target}` : name;
  return protocol && (target.startsWith("/") ? name : `./${target}`);
}

function summarizePackage(json: Table): PackageManifest {
  const dependencies = DEPENDENCY_LISTS.flatMap((list) => Object.entries(asTable(json[list])));
  const each = (find: (name: string, version: string) => string | undefined): [string, string][] =>
    dependencies.flatMap(([name, version]): [string, string][] => {
      const found = find(name, asText(version) ?? "");
      return found === undefined ? [] : [[name, found]];
    });
  const local = each(localTarget);
  const localNames = new Set(local.map(([name]) => name));
  return {
    name: asText(json.name),
    major: majorOf(json.version),
    isPrivate: json.private === true,
    entries: [...entriesOf(json), ...toPathMap(json.imports)],
    published: dependencies.flatMap(([name]) => (localNames.has(name) ? [] : name)).sort(),
    majors: each((_, version) => majorOf(version)),
    local,
    renamed: each((_, version) => (/^npm:[@a-z]/i.test(version) ? withoutVersion(version.slice(4)) : undefined)),
    members: asTexts(asTable(json.workspaces).packages ?? json.workspaces),
    ...toolConfigIn(json),
  };
}

/** A key that ends in a slash is a prefix. So is one whose target is a package. */
const importsIn = (imports: unknown): PathMap =>
  Object.entries(asTable(imports)).flatMap(([key, target]): PathMap => {
    if (typeof target !== "string") return [];
    // The rest of an address may hold a login.
    if (/^https?:/.test(target)) return [[key.replace(/\/$/, "/*"), ["https:"]]];
    if (key.endsWith("/")) return [[`${key}*`, [`${target}*`]]];
    const below: PathMap = /^(npm|jsr):/.test(target) ? [[`${key}/*`, [`${target}/*`]]] : [];
    return [[key, [target]], ...below];
  });

/** An import map's file is a deno.json with nothing else in it. */
function summarizeDeno(json: Table): PackageManifest {
  const scopes = [...Object.entries(asTable(json.scopes)), ["./", json.imports] as const];
  return {
    name: asText(json.name),
    major: majorOf(json.version),
    entries: entriesOf(json),
    members: asTexts(asTable(json.workspace).members ?? json.workspace),
    scopes: scopes.flatMap(([folder, imports]) => (imports ? [[folder, importsIn(imports)]] : [])),
    importMap: asText(json.importMap),
  };
}

function summarizeConfig(json: Table): CompilerConfig {
  const options = asTable(json.compilerOptions);
  const listed = (value: unknown): string[] | undefined => (value ? asTexts(value) : undefined);
  return {
    extends: pathsIn(json.extends),
    references: asList(json.references).flatMap((reference) => asText(asTable(reference).path) ?? []),
    include: json.include || json.files ? [...asTexts(json.include), ...asTexts(json.files)] : undefined,
    exclude: listed(json.exclude),
    baseUrl: asText(options.baseUrl),
    paths: options.paths ? toPathMap(options.paths) : undefined,
    rootDir: asText(options.rootDir),
    rootDirs: listed(options.rootDirs),
    outDir: asText(options.outDir),
    declarationDir: asText(options.declarationDir),
    moduleSuffixes: listed(options.moduleSuffixes),
  };
}
