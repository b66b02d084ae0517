// Which of a module's names `from module import *` carries.
import { baseName, type Entry, folderOf, PROTOCOL, UNKNOWN } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { itemsOf, stringOf } from "./arguments.ts";
import { assignedIn } from "./fields.ts";
import { originOfVariable } from "./origins.ts";

/** Runs once the file's exports are complete. */
export function listPublicNames(root: SyntaxNode, scope: Scope): void {
  const { exports } = scope.file;
  const listed = namesInAll(root, scope);
  // The synthetic names go with whatever they describe.
  const names = [...exports.keys()].filter(
    (name) => name.startsWith("<") || (listed ? listed.has(name) : !isFromOwnPackage(name, scope)),
  );
  if (names.length === exports.size) return;
  scope.file.exported(PROTOCOL.listed).declare(() => ["record", names.sort().map((name): Entry => [name, UNKNOWN])]);
}

/** Undefined unless `__all__` is a literal that nothing adds to. */
function namesInAll(root: SyntaxNode, scope: Scope): Set<string | undefined> | undefined {
  const literal =
    scope.objectNamed("__all__") && root.text.split("__all__").length === 2 && assignedIn(root, "__all__");
  const names = literal ? new Set(itemsOf(literal).map(stringOf)) : undefined;
  return names?.has(undefined) ? undefined : names;
}

/** A package that gathers its modules' names has such a name from another of them. Passing it back would be a cycle. */
function isFromOwnPackage(name: string, { file, variables }: Scope): boolean {
  const origin = originOfVariable(variables.get(name));
  if (!origin.endsWith(`.${name}`) || baseName(file.path).startsWith("__init__.")) return false;
  const specifier = origin.slice(0, -name.length - 1);
  return specifier === "." || `/${folderOf(file.path)}`.endsWith(`/${specifier.replaceAll(".", "/")}`);
}
