// The values that a configuration file writes out. It is never run, so whatever needs more than this is undefined.
import { sum } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import { asTable, asText, type Table } from "../../projects/read-manifest.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isFunction, withoutCasts } from "../nodes.ts";

/** How a path starts that is relative to the file's own folder. */
export const FILE_FOLDER = "<folder>";
/** How a path starts that is relative to where the tool is run. */
export const PROJECT_FOLDER = "<rootDir>";

/** Constants may be defined by each other, in a cycle or along exponentially many paths. */
const MAX_DEPTH = 40;
const MAX_STEPS = 20_000;
const MAX_SIZE = 4096;
const MAX_WEIGHT = 1_000_000;

interface Frame {
  /** The parameters of the calls that are being followed. */
  given: ReadonlyMap<string, unknown>;
  depth: number;
  budget: { steps: number };
}

type Reader = (node: SyntaxNode, frame: Frame) => unknown;

export const isAnchored = (path: string): boolean => path.startsWith(FILE_FOLDER) || path.startsWith(PROJECT_FOLDER);

const resolved = (parts: string[]): string =>
  parts.reduce((path, part) => (isAnchored(part) ? part : `${path}/${part}`), PROJECT_FOLDER);

/** The functions of `path` and `url`, by name. */
const PATH_FUNCTIONS = new Map<string, (parts: string[]) => string | undefined>([
  ["resolve", resolved],
  ["join", (parts) => parts.join("/")],
  ["dirname", ([path]) => `${path}/..`],
  ["cwd", () => PROJECT_FOLDER],
  ["URL", ([path, base]) => (base ? `${base}/../${path}` : path)],
  ...["fileURLToPath", "fromFileUrl", "normalize", "normalizePath", "realpathSync", "slash", "String"].map(
    (name) => [name, ([path]: string[]) => path] as const,
  ),
]);

const OWN_FILE = `${FILE_FOLDER}/file`;
const GLOBALS = new Map([
  ["__dirname", FILE_FOLDER],
  ["__filename", OWN_FILE],
  ["import.meta.dirname", FILE_FOLDER],
  ["import.meta.dir", FILE_FOLDER],
  ["import.meta.filename", OWN_FILE],
  ["import.meta.url", OWN_FILE],
  ["process.env.PWD", PROJECT_FOLDER],
]);

const ESCAPE = /\\([\\"'`])/g;

/** Strings, numbers, booleans, arrays and objects. A regular expression is `{ regex: SOURCE }`. */
export const constantOf = (node: SyntaxNode | undefined): unknown =>
  read(node, { given: new Map(), depth: 0, budget: { steps: MAX_STEPS } });

function read(written: SyntaxNode | undefined, frame: Frame): unknown {
  const node = withoutCasts(written);
  if (!node || frame.depth > MAX_DEPTH || --frame.budget.steps < 0) return undefined;
  const value = READERS[node.type]?.(node, { ...frame, depth: frame.depth + 1 });
  const isLong = (typeof value === "string" || Array.isArray(value)) && value.length > MAX_SIZE;
  return isLong || weightOf(value) > MAX_WEIGHT ? undefined : value;
}

/** About its length when written out. A part that it holds twice counts twice. */
const weightOf = (value: unknown): number =>
  typeof value === "object" && value ? weightOfParts(value) : 1 + (asText(value)?.length ?? 0);

const weightOfParts = cachedPer(
  (value: object): number => 1 + sum(Object.entries(value).map(([key, part]) => key.length + weightOf(part))),
);

const READERS: Partial<Record<string, Reader>> = {
  string: (node) => node.text.slice(1, -1).replace(ESCAPE, "$1"),
  string_fragment: (node) => node.text,
  escape_sequence: (node) => node.text.replace(ESCAPE, "$1"),
  number: (node) => Number(node.text),
  true: () => true,
  false: () => false,
  regex: ({ text }) => ({ regex: text.slice(1, text.lastIndexOf("/")) }),
  template_string: (node, frame) => joined(node.children.map((part) => read(part, frame))),
  template_substitution: (node, frame) => read(node.first, frame),
  await_expression: (node, frame) => read(node.first, frame),
  identifier: readName,
  shorthand_property_identifier: readName,
  array: (node, frame) => readList(node.children, frame),
  object: (node, frame) => Object.fromEntries(node.children.flatMap((child) => entriesOf(child, frame))),
  member_expression(node, frame): unknown {
    const [owner, name = ""] = [read(node.field("object"), frame), node.field("property")?.text];
    if (typeof owner === "string") return name === "pathname" || name === "href" ? owner : undefined;
    return GLOBALS.get(node.text) ?? ownValue(owner, name);
  },
  binary_expression(node, frame): unknown {
    const [left, right] = [read(node.first, frame), read(node.last, frame)];
    if (node.has("&&")) return right;
    return node.has("||") || node.has("??") ? (left ?? right) : joined([left, right]);
  },
  ternary_expression(node, frame): unknown {
    const [first, second] = ["consequence", "alternative"].map((role) => read(node.field(role), frame));
    // A branch that sets nothing only turns the other off.
    return first === undefined || (typeof first === "object" && Object.keys(asTable(first)).length === 0)
      ? second
      : first;
  },
  call_expression: readCall,
  new_expression: readCall,
};

const ownValue = (owner: unknown, name: string): unknown =>
  Object.hasOwn(asTable(owner), name) ? asTable(owner)[name] : undefined;

const joined = (parts: unknown[]): string | undefined =>
  parts.every((part) => typeof part === "string") ? parts.join("") : undefined;

const readList = (nodes: readonly SyntaxNode[], frame: Frame): unknown[] =>
  nodes.flatMap((node) => (node.type === "spread_element" ? read(node.first, frame) : [read(node, frame)]));

function entriesOf(node: SyntaxNode, frame: Frame): [string, unknown][] {
  if (node.type === "spread_element") return Object.entries(asTable(read(node.first, frame)));
  if (node.type === "shorthand_property_identifier") return [[node.text, read(node, frame)]];
  const key = node.field("key");
  const name = key?.type === "property_identifier" ? key.text : asText(read(key?.first ?? key, frame));
  return name === undefined ? [] : [[name, read(node.field("value"), frame)]];
}

function readName(node: SyntaxNode, frame: Frame): unknown {
  if (frame.given.has(node.text)) return frame.given.get(node.text);
  return read(definitionOf(node), frame) ?? GLOBALS.get(node.text);
}

/** The value or function that a name is declared with, in the nearest block that declares it. */
function definitionOf({ parent, text }: SyntaxNode): SyntaxNode | undefined {
  for (let block = parent; block; block = block.parent) {
    if (block.parent && block.type !== "statement_block") continue;
    const definition = definitionsIn(block).get(text);
    if (definition) return definition;
  }
  return undefined;
}

const definitionsIn = cachedPer((block: SyntaxNode): Map<string, SyntaxNode | undefined> => {
  const statements = block.children.map((statement) => statement.field("declaration") ?? statement);
  const named = statements.flatMap((node) => (node.field("name") ? node : node.childrenOfType("variable_declarator")));
  return new Map(named.map((node) => [node.field("name")?.text ?? "", node.field("value") ?? node]));
});

const isCallable = (node: SyntaxNode | undefined): boolean => isFunction(node) || node?.type === "function_declaration";

function readCall(node: SyntaxNode, frame: Frame): unknown {
  const callee = withoutCasts(node.field("function") ?? node.field("constructor"));
  const written = node.field("arguments")?.children ?? [];
  const own = callee?.type === "identifier" ? withoutCasts(definitionOf(callee)) : callee;
  const values = readList(written, frame);
  if (own && isCallable(own)) return resultOf(own, values, frame);

  const name = (callee?.field("property") ?? callee)?.text ?? "";
  const receiver = read(callee?.field("object"), frame);
  const [first] = values;
  if (Array.isArray(receiver)) {
    if (name === "map" && written[0]) return receiver.map((item) => resultOf(written[0] as SyntaxNode, [item], frame));
    return name === "concat" ? receiver.concat(...values) : name === "filter" ? receiver : undefined;
  }
  if (callee?.text === "Object.entries") return Object.entries(asTable(first));
  if (callee?.text === "Object.assign")
    return Object.fromEntries(values.flatMap((each) => Object.entries(asTable(each))));
  if (callee?.text === "Object.fromEntries")
    return Array.isArray(first) ? Object.fromEntries(first.filter(Array.isArray)) : undefined;
  if (name === "RegExp") return typeof first === "string" ? { regex: first } : undefined;
  if (callee?.text === "Object.freeze") return first;
  if (!values.every((value) => typeof value === "string")) return undefined;
  const [path = ""] = values;
  if (/^(require|import\.meta)\.resolve$/.test(callee?.text ?? ""))
    return path.startsWith(".") ? `${FILE_FOLDER}/${path}` : path;
  return PATH_FUNCTIONS.get(name)?.(values);
}

function resultOf(callable: SyntaxNode, values: unknown[], frame: Frame): unknown {
  const given = new Map(frame.given);
  const bind = (node: SyntaxNode | undefined, index: number, from: unknown[]): void => {
    const [pattern, value] = [node?.field("pattern") ?? node?.field("left") ?? node, from[index]];
    if (pattern?.type === "rest_pattern") given.set(pattern.first?.text ?? "", from.slice(index));
    else if (pattern?.type !== "array_pattern")
      given.set(pattern?.text ?? "", value ?? read(node?.field("value") ?? node?.field("right"), frame));
    else for (const [place, part] of pattern.children.entries()) bind(part, place, Array.isArray(value) ? value : []);
  };
  const parameters = callable.field("parameters")?.children ?? callable.fields("parameter");
  for (const [index, parameter] of parameters.entries()) bind(parameter, index, values);
  const body = callable.field("body");
  return read(body?.type === "statement_block" ? body.child("return_statement")?.first : body, { ...frame, given });
}

/** The object that a file exports, itself or as a function's result. */
export function exportedConstant(root: SyntaxNode): Table {
  const exported = root.children.flatMap((statement) => {
    const isAssigned = statement.first?.field("left")?.text === "module.exports";
    return (isAssigned ? statement.first?.field("right") : statement.has("default") && statement.last) || [];
  });
  return asTable(constantOf(configIn(exported.at(-1))));
}

/** Looks through names, functions and wrappers such as `withPlugins(config)`. */
function configIn(written: SyntaxNode | undefined, depth = 0): SyntaxNode | undefined {
  const node = withoutCasts(written);
  if (!node || node.type === "object" || depth > MAX_DEPTH) return node;
  const inner = isCallable(node)
    ? node.field("body")
    : node.type === "identifier"
      ? definitionOf(node)
      : (node.field("arguments")?.first ?? node.field("function") ?? node.child("return_statement")?.first);
  return configIn(inner, depth + 1);
}
