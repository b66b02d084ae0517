// What the configuration of a bundler, a framework or a test runner says about imports.
import { posix } from "node:path";
import { baseName, VitalError } from "@vital/model";
import { asList, asTable, asText, readJson, type Table } from "../../projects/read-manifest.ts";
import { withinLimits } from "../../syntax/limits.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { parserFor } from "../../syntax/parse.ts";
import { javascriptGrammar, typescriptGrammar } from "../grammars.ts";
import { unquoted } from "../nodes.ts";
import { constantOf, exportedConstant, FILE_FOLDER, isAnchored, PROJECT_FOLDER } from "./constants.ts";
import { type PathMap, prefixAlias, regexAlias } from "./path-maps.ts";

/** A target starts with `FILE_FOLDER` or `PROJECT_FOLDER`, or else may be a package. */
export interface ToolConfig {
  aliases: PathMap;
  /** Those that hold only while tests run, and so may lead to a mock. */
  testAliases: PathMap;
  /** What a framework's configuration says of its folders. */
  settings?: Table;
}

const TOOLS =
  "vite|vitest|electron\\.vite|webpack|rspack|rsbuild|rollup|rolldown|esbuild|tsup|tsdown|farm|metro|babel|jest|karma|craco|vue|nuxt|nitro|svelte|astro|next|quasar|wxt";
const CONFIG = new RegExp(
  `(^|/)((${TOOLS})([.-][\\w-]+)*\\.conf(ig)?(\\.[\\w-]+)*|(vite|vitest|webpack|rspack|rollup)(\\.(?!test|spec|d\\.)[\\w-]+)+|config-overrides|gatsby-node|\\.babelrc|\\.cracorc|\\.umirc|\\.storybook/main|\\.vitepress/config|webpack/[\\w.-]+)\\.[cm]?[jt]s$|(^|/)(\\.babelrc(\\.json)?|babel\\.config\\.json|jest[\\w.-]*\\.json)$`,
);
const HAS_SETTINGS = /^(nuxt|svelte)\.config\./;
const FOR_TESTS = /(^|\/)((vitest|jest|karma)\b|\.storybook\/)[^/]*$/;
/** A table that several tools' configurations import. */
const SHARED_ALIASES = /(^|[/.-])alias(es)?(\.config)?\.[cm]?[jt]s$/;
/** Saves loading a parser for most files. */
const MAY_HAVE_ALIASES = /alias|module(s|NameMapper|Paths|Directories|-?resolver)/i;
const TIME_LIMIT_MS = 5000;

/** The names of the options and functions that take a table of aliases. */
const TAKES_ALIASES = /^(alias|aliasPlugin|resolveAlias|addWebpackAlias|addAliases|extraNodeModules|_moduleAliases)$/;
const MODULE_RESOLVER = /^((babel-plugin-)?module-resolver)$/;

export const isToolConfig = (path: string): boolean => CONFIG.test(path) || SHARED_ALIASES.test(path);

export async function summarizeToolConfig(path: string, text: string): Promise<ToolConfig> {
  const name = baseName(path);
  const hasSettings = HAS_SETTINGS.test(name);
  const isShared = SHARED_ALIASES.test(path);
  const none = { aliases: [], testAliases: [] };
  if (!hasSettings && !isShared && !MAY_HAVE_ALIASES.test(text)) return none;
  if (!/\.[cm]?[jt]s$/.test(name)) return toolConfigIn(readJson(text), name.startsWith("jest"));
  const parse = await parserFor(name.endsWith("ts") ? typescriptGrammar : javascriptGrammar);
  const summarize = (): ToolConfig => {
    const { root } = parse(text);
    if (isShared) return { ...none, aliases: sharedAliases(root) };
    const config = configOf(optionsIn(root, FOR_TESTS.test(path)));
    return hasSettings ? { ...config, settings: settingsIn(exportedConstant(root)) } : config;
  };
  try {
    return withinLimits(TIME_LIMIT_MS, summarize) ?? none;
  } catch (error) {
    if (error instanceof VitalError) throw error;
    return none;
  }
}

/** The options of a module or a layer are left out, because they may hold secrets. */
function settingsIn(exported: Table): Table {
  const names = (value: unknown): string[] => [value].flat().flatMap((item) => asText([item].flat()[0]) ?? []);
  const { srcDir, dir, future, imports, components } = exported;
  const reduced = {
    extends: names(exported.extends),
    modules: names(exported.modules),
    kit: { files: asTable(exported.kit).files },
  };
  // As a store would give it back.
  return JSON.parse(JSON.stringify({ srcDir, dir, future, imports, components, ...reduced }));
}

/** Ordinary source may have such a name too, so only what leads to a path counts. */
function sharedAliases(root: SyntaxNode): PathMap {
  const declarators = root.children.flatMap((node) =>
    (node.field("declaration") ?? node).childrenOfType("variable_declarator"),
  );
  const named = declarators.filter(({ first }) => /alias/i.test(first?.text ?? "")).map(({ last }) => constantOf(last));
  const tables = [...named, exportedConstant(root)].flatMap(aliasesIn);
  return [...tables, ...configOf(optionsIn(root, false)).aliases].filter(([, targets]) => targets.some(isAnchored));
}

/** For a configuration in JSON, which may be a part of package.json. */
export function toolConfigIn(json: Table, isJest = false): ToolConfig {
  const jest = isJest ? json : asTable(json.jest);
  const babel = asTable(json.babel ?? json);
  const plugins = [babel, ...Object.values(asTable(babel.env))].flatMap((holder) => asList(asTable(holder).plugins));
  return configOf([
    ...plugins
      .flatMap((plugin) => moduleResolverOptions(asList(plugin)))
      .map((aliases) => ({ aliases, isForTests: false })),
    ...["alias", "_moduleAliases"].map((key) => ({ aliases: aliasesIn(json[key]), isForTests: false })),
    ...Object.entries(jest).map(([key, value]) => ({
      aliases: jestOption(key, () => value, jest.rootDir),
      isForTests: true,
    })),
  ]);
}

interface Option {
  aliases: PathMap;
  isForTests: boolean;
}

function configOf(options: Option[]): ToolConfig {
  const of = (wanted: boolean): PathMap =>
    options.flatMap(({ aliases, isForTests }) => (isForTests === wanted ? aliases : []));
  return { aliases: of(false), testAliases: of(true) };
}

/** Options are known by their names wherever they stand, so it does not matter how the file puts them together. */
function optionsIn(node: SyntaxNode, isInTests: boolean): Option[] {
  const isForTests = isInTests || keyOf(node) === "test" || keyOf(node) === "jest";
  const aliases = aliasesAt(node);
  const own = aliases.length > 0 ? [{ aliases, isForTests }] : [];
  return [...own, ...node.children.flatMap((child) => optionsIn(child, isForTests))];
}

function keyOf(node: SyntaxNode | undefined): string {
  const key = node?.type === "shorthand_property_identifier" ? node : node?.type === "pair" && node.first;
  return key ? unquoted(key) : "";
}

/** The last name of `a.b.c` or `a.b["c"]`. */
const lastNameOf = (node: SyntaxNode | undefined): string =>
  (node?.field("index") ? asText(constantOf(node.field("index"))) : (node?.field("property") ?? node)?.text) ?? "";

function aliasesAt(node: SyntaxNode): PathMap {
  switch (node.type) {
    case "pair":
    case "shorthand_property_identifier": {
      const [key, value] = [keyOf(node), (): unknown => constantOf(node.field("value") ?? node)];
      if (TAKES_ALIASES.test(key)) return aliasesIn(value());
      if (key === "modules" && keyOf(node.parent?.parent) === "resolve") return roots(value());
      return jestOption(key, value, key.startsWith("module") && asTable(constantOf(node.parent)).rootDir);
    }
    case "assignment_expression": {
      const [name, value] = [lastNameOf(node.first), (): unknown => constantOf(node.last)];
      if (TAKES_ALIASES.test(name)) return aliasesIn(value());
      return lastNameOf(node.first?.field("object")) === "alias"
        ? aliasesIn({ [name]: value() })
        : jestOption(name, value);
    }
    case "array":
      return node.first?.text.includes("module-resolver") ? moduleResolverOptions(asList(constantOf(node))).flat() : [];
    case "call_expression":
      return aliasesInCall(node);
    default:
      return [];
  }
}

function aliasesInCall(call: SyntaxNode): PathMap {
  const [callee, written = []] = [call.field("function"), call.field("arguments")?.children];
  const [name, values] = [lastNameOf(callee), (): unknown[] => written.map(constantOf)];
  if (TAKES_ALIASES.test(name)) return values().flatMap((value) => aliasesIn(asTable(value).entries ?? value));
  if (name === "assign") return lastNameOf(written[0]) === "alias" ? values().flatMap(aliasesIn) : [];
  let holder = callee?.field("object");
  while (name === "set" && holder?.type === "call_expression") holder = holder.field("function")?.field("object");
  if (name === "push" && /\bresolve\??\.modules$/.test(holder?.text ?? "")) return roots(values());
  if (lastNameOf(holder) !== "alias") return [];
  const [find, replacement] = values();
  return aliasesIn(name === "set" ? [{ find, replacement }] : name === "merge" ? find : values());
}

/** An object, or a list of `{ find, replacement }` or `{ name, alias }`. An alias whose target is unknown has none. */
function aliasesIn(table: unknown): PathMap {
  const entries: [unknown, unknown][] = Array.isArray(table)
    ? table.map(asTable).map(({ find, replacement, name, alias }) => [find ?? name, replacement ?? alias])
    : Object.entries(asTable(table));
  return entries.flatMap(([name, target]) => {
    const regex = asText(asTable(name).regex) ?? (asText(name)?.startsWith("^") ? asText(name) : undefined);
    if (regex) return regexAlias(regex, targetsIn(target), "match");
    return typeof name === "string" && name ? prefixAlias(name, targetsIn(target)) : [];
  });
}

/** A relative target, or one that starts with a slash, is relative to the project. */
const targetsIn = (value: unknown): string[] =>
  [value].flat().flatMap((target) => asText(target)?.replace(/^(?=\.\.?(\/|$)|\/)/, `${PROJECT_FOLDER}/`) ?? []);

/** Folders in which a bare specifier is looked for. */
function roots(folders: unknown): PathMap {
  const own = targetsIn(folders).filter((folder) => !folder.includes("node_modules"));
  const targets = own.map((folder) => `${isAnchored(folder) ? "" : `${PROJECT_FOLDER}/`}${folder}/*`);
  return targets.length > 0 ? [["*", targets]] : [];
}

const moduleResolverOptions = ([plugin, options]: unknown[]): PathMap[] =>
  MODULE_RESOLVER.test(asText(plugin) ?? "")
    ? [roots(asTable(options).root), [asTable(options).alias].flat().flatMap(aliasesIn)]
    : [];

/** Jest's `<rootDir>` is an option of its own, which is relative to the file. */
function jestOption(key: string, value: () => unknown, rootDir?: unknown): PathMap {
  if (!/^module(NameMapper|Paths|Directories)$/.test(key)) return [];
  const aliases =
    key === "moduleNameMapper"
      ? Object.entries(asTable(value())).flatMap(([source, target]) => regexAlias(source, targetsIn(target), "whole"))
      : roots(value());
  if (typeof rootDir !== "string") return aliases;
  const root = isAnchored(rootDir) ? rootDir : `${FILE_FOLDER}/${rootDir}`;
  return aliases.map(([pattern, targets]) => [
    pattern,
    targets.map((target) => target.replace(PROJECT_FOLDER, () => root)),
  ]);
}

/** The path that a target names, which may lead out of the repo. One without an anchor is in the project. */
export function pathOfTarget(target: string, file: string, project: string): string {
  const [anchor, folder] = target.startsWith(FILE_FOLDER) ? [FILE_FOLDER, file] : [PROJECT_FOLDER, project];
  return posix.join(folder || ".", target.replace(anchor, ""));
}
