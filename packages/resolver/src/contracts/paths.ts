// The qualified names by which code reaches what is generated, whether or not that is in the index.
import { distinct, type Expression, getOrCreate } from "@vital/model";
import type { Declared, SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Value } from "../value.ts";

const MOST_PATHS = 40;

/** Without the marks by which languages tell methods, fields and assignments apart. */
export const bareName = (key: string): string =>
  /^<(?:\w+=|@\w+|\w+\(\))>$/.test(key) || !key.startsWith("<") ? (/(\w+)\W*$/.exec(key)?.[1] ?? "") : key;

export const qualifierOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("."), 0));

const dotted = (...parts: string[]): string => (parts.join(".").match(/[\w-]+/g) ?? []).join(".");

/** Each way in which an expression may be a name under namespaces. It gives none for a member of a value. */
export function pathsOf(expression: Expression, file: SurfaceIndex, types: Evaluation): string[] {
  switch (expression[0]) {
    case "import":
    case "external":
      return [dotted(expression[1])];
    case "name":
      return ["", ...file.wildcards].map((wildcard) => dotted(wildcard, expression[1]));
    case "first":
    case "union":
      return distinct(expression[1].flatMap((option) => pathsOf(option, file, types))).slice(0, MOST_PATHS);
    case "instance":
      return pathsOf(expression[1], file, types);
    case "member": {
      const [, owner, key] = expression;
      const name = bareName(key);
      if (name.startsWith("<")) return types.evaluate(expression, file).flatMap(pathOfValue);
      return pathsOf(owner, file, types).map((path) => dotted(path, name));
    }
    default:
      return [];
  }
}

export function pathOfValue(value: Value): string[] {
  if (value.is === "external") return value.name ? [dotted(value.library ?? "", value.name)] : [];
  return value.is === "module" ? [dotted(value.module.namespace ?? value.module.path)] : [];
}

const exportNames = new WeakMap<SurfaceIndex, Map<string, string>>();

/** What a stub exports a declaration as, which may have namespaces that its key lacks. */
function exportNameOf(file: SurfaceIndex, key: string): string | undefined {
  const entries = (): [string, string][] =>
    [...file.exports].flatMap(([name, value]) => (value[0] === "declared" ? [[value[1], name]] : []));
  return getOrCreate(exportNames, file, () => new Map(entries())).get(key);
}

/** The path of a stub's declaration: that of its top-level type, and the names inside that. */
export function pathInStub({ file, declaration }: Declared): [top: string, ...inner: string[]] {
  const [top = "", ...inner] = declaration.key.replace(/\(.*|~\d+/g, "").split(".");
  const exported = dotted(exportNameOf(file, top) ?? "").replace(/\.?[\w-]*$/, "");
  return [dotted(file.path, exported, top), ...inner];
}
