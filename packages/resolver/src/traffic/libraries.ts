// Which framework describes a name, a type or a method.
import {
  distinct,
  type Expression,
  type Framework,
  getOrCreate,
  type Handle,
  isDistinctive,
  isImportOf,
  type ModuleRules,
  type Rule,
  type Rules,
} from "@vital/model";
import type { SurfaceIndex } from "../catalog.ts";
import type { Item, Origin } from "./item.ts";

export type Described = readonly [framework: Framework, rule: Rule];

type ByName<T> = Map<string, (readonly [Framework, T])[]>;

interface Tables {
  exports: ByName<Rule>;
  methods: ByName<Rule>;
  types: ByName<Map<string, Rule>>;
  /** By the source of each one's pattern. */
  declarations: ByName<Rule>;
}

const tablesByRules = new WeakMap<ModuleRules, Tables>();
const OWN_TYPES: ReadonlySet<string> = new Set(["text", "list"]);

const unpacked = <T>(table: Readonly<Record<string, T>> = {}): [string, T][] =>
  Object.entries(table).flatMap(([names, value]) => names.split(" ").map((name): [string, T] => [name, value]));

export const frameworksOf = ({ rules }: SurfaceIndex): readonly Framework[] => rules.frameworks ?? [];

function tablesOf(file: SurfaceIndex): Tables {
  function index<T>(entriesOf: (framework: Framework) => [string, T][]): ByName<T> {
    const byName: ByName<T> = new Map();
    for (const framework of frameworksOf(file))
      for (const [name, value] of entriesOf(framework)) getOrCreate(byName, name, () => []).push([framework, value]);
    return byName;
  }
  return getOrCreate(tablesByRules, file.rules, () => ({
    exports: index(({ exports }) => unpacked(exports)),
    methods: index(({ methods }) => unpacked(methods)),
    types: index(({ types }) => unpacked<Rules>(types).map(([name, rules]) => [name, new Map(unpacked(rules))])),
    declarations: index(({ declarations = [], files = [] }) =>
      [...declarations, ...files].map(([{ source }, rule]) => [source, rule]),
    ),
  }));
}

const isSeenIn = (file: SurfaceIndex, framework: Framework): boolean =>
  file.frameworks.some((index) => frameworksOf(file)[index] === framework);

export const isUsedIn = (file: SurfaceIndex, framework: Framework): boolean =>
  framework.isGlobal === true || isSeenIn(file, framework);

const isFrom = (framework: Framework, libraries: readonly string[]): boolean =>
  libraries.some((library) => isImportOf(framework, library));

export const isOfFramework = ({ libraries, isImported, file }: Origin): boolean =>
  isImported && frameworksOf(file).some((framework) => isFrom(framework, libraries));

/** The imports that an expression starts from. */
export function originOf(expression: Expression, written: string, file: SurfaceIndex): Origin {
  const names: string[] = [];
  let root = expression;
  for (; root[0] === "member"; root = root[1])
    if (root[2] !== "default") names.unshift(root[2].replace(/^[.+]|\(\)$/g, ""));
  if (root[0] === "import")
    return {
      libraries: distinct([root[1], file.rules.libraryOf?.(root[1]) ?? root[1]]),
      names,
      isImported: true,
      file,
    };
  const options = root[0] === "first" || root[0] === "union" ? root[1] : [];
  const libraries = options.flatMap((option) => originOf(option, written, file).libraries);
  return { libraries, names: [written], isImported: false, file };
}

export function exportRule({ libraries, names, isImported, file }: Origin): Described | undefined {
  const { exports } = tablesOf(file);
  for (const key of names.length > 0 ? [names.slice(-2).join("."), ...names.slice(-1)] : ["()"]) {
    const isWhole = !isImported && (key.includes(".") || names.length === 1);
    const all = exports.get(key) ?? [];
    const found =
      all.find(([framework]) => isFrom(framework, libraries)) ??
      all.find(([framework]) => isWhole && isUsedIn(file, framework));
    if (found) return found;
  }
  return undefined;
}

export const anyReceiverRule = (name: string, file: SurfaceIndex): Described | undefined =>
  tablesOf(file)
    .methods.get(name)
    ?.find(([framework]) => isUsedIn(file, framework) || isDistinctive(name));

export function patternRule(name: string, file: SurfaceIndex, isOwn: boolean): Described | undefined {
  for (const framework of frameworksOf(file)) {
    const rule = framework.patterns?.find(([pattern]) => pattern.test(name))?.[1];
    if (rule && !(isOwn && framework.isPure)) return [framework, rule];
  }
  return undefined;
}

export const declarationRules = (source: string, file: SurfaceIndex): readonly Described[] =>
  tablesOf(file).declarations.get(source) ?? [];

/** The rule for a method of a handle, a text or a list. */
export function methodRule({ handle, kind, framework }: Item, name: string, file: SurfaceIndex): Described | undefined {
  const type = handle?.type ?? (OWN_TYPES.has(kind) ? kind : "");
  const all = tablesOf(file).types.get(type) ?? [];
  const own = all.filter(([each]) => each === framework);
  const tables = own.length > 0 && handle ? own : all;
  for (const key of /^[\w$]+[!?]?$/.test(name) ? [name, "*"] : [name]) {
    for (const [each, rules] of tables) {
      const rule = rules.get(key);
      if (rule) return [each, rule];
    }
  }
  return undefined;
}

/** The framework that has a library's type of this name, as it is written in `file`. */
export function frameworkOfType(name: string, library: string | undefined, file: SurfaceIndex): Framework | undefined {
  const all = OWN_TYPES.has(name) ? [] : (tablesOf(file).types.get(name) ?? []).map(([framework]) => framework);
  const imported = library === undefined || library === name ? [] : [library];
  return (
    all.find((framework) => isFrom(framework, imported)) ??
    all.find((framework) => (imported.length === 0 || isDistinctive(name)) && isSeenIn(file, framework)) ??
    all.find((framework) => isDistinctive(name) || (imported.length === 0 && framework.isGlobal))
  );
}

type Recogniser = readonly [Framework, (value: Item) => Handle | undefined];

const recognisersByFile = new WeakMap<SurfaceIndex, Recogniser[]>();

function recognisersOf(framework: Framework, file: SurfaceIndex): Recogniser[] {
  const names = isUsedIn(file, framework) ? Object.entries(framework.namedLike ?? {}) : [];
  function byName({ kind, origin, name, id }: Item): Handle | undefined {
    const type = kind === "unknown" && !origin?.isImported && names.find(([, pattern]) => pattern.test(name))?.[0];
    return type ? { type, id, path: "" } : undefined;
  }
  return [names.length > 0 ? byName : [], framework.recognise ?? []].flat().map((recognise) => [framework, recognise]);
}

/** Gives a value a handle, if its name or a framework's own test says what it is. */
export function recognised(value: Item, file: SurfaceIndex): Item {
  if (value.handle || (value.kind !== "unknown" && value.kind !== "instance" && value.kind !== "class")) return value;
  const all = getOrCreate(recognisersByFile, file, () =>
    frameworksOf(file).flatMap((each) => recognisersOf(each, file)),
  );
  for (const [framework, recognise] of all) {
    const handle = recognise(value);
    if (handle) return { ...value, handle, framework };
  }
  return value;
}

export const isRouter = ({ handle, framework }: Item): boolean =>
  handle !== undefined && ` ${framework?.routers} `.includes(` ${handle.type} `);
