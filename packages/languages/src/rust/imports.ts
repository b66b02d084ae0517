// `mod`, `use` and `extern crate`.

import {
  baseName,
  childPath,
  type Expression,
  folderOf,
  followPath,
  getOrCreate,
  PROTOCOL,
  UNKNOWN,
} from "@vital/model";
import { mapPer } from "../facts/caches.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { moduleOf, modulePathOf, SHARED } from "./modules.ts";
import { lowerSegments, macroKey, moduleValue, nameOf, type Path, segmentsOf, typeKey, valueKey } from "./paths.ts";
import { callMacro } from "./references.ts";

/** What each name was imported by, for the regions of methods whose type is elsewhere. */
export const importedPathsIn = mapPer<Scope, string[]>();

export const importVisitors: Visitors = {
  root: (root, scope) => visitModule(root, "", scope),
  mod_item: named(visitMod),
  use_declaration: (node, scope) => visitUse(node.field("argument"), [], scope),
  extern_crate_declaration: named((node, name, scope) => {
    const library = name.text === "self" ? moduleOf("crate", baseName(scope.file.path)) : moduleOf("extern", name.text);
    scope.bind((node.field("alias") ?? name).text).declare(() => library);
    scope.refer("import", () => library);
  }),
};

/** A macro may wrap items. */
const itemsIn = (body: SyntaxNode): readonly SyntaxNode[] =>
  body.children.flatMap((item) =>
    item.type === "macro_invocation" && item.field("items")
      ? [item, ...itemsIn(item.field("items") as SyntaxNode)]
      : item,
  );

/** Every name is exported, since a module's children see even its private ones. */
function visitModule(body: SyntaxNode, prefix: string, scope: Scope): void {
  scope.qualifiedName = prefix;
  const items = itemsIn(body);
  // A type may be declared below its methods.
  for (const item of items) {
    if (item.type === "macro_invocation" && item.field("items")) callMacro(item, scope);
    else if (item.type !== "impl_item") scope.visit(item);
  }
  for (const item of items) if (item.type === "impl_item") scope.visit(item);
  for (const [key, variable] of scope.variables) scope.file.exports.set(prefix + key, variable);
  for (const holder of scope.opened) scope.file.exported(prefix + PROTOCOL.rest).declare(holder);
}

function visitMod(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const body = node.field("body");
  const prefix = scope.namespace.qualifiedName ?? "";
  if (body) {
    const inner = scope.enter("block");
    visitModule(body, `${prefix}${nameOf(name)}::`, inner);
    scope.bind(nameOf(name)).declare(() => moduleValue(inner));
    return;
  }
  const module = fileOf(node, prefix.replaceAll("::", "/") + nameOf(name), scope);
  scope.bind(nameOf(name)).declare(() => module);
  scope.refer("import", () => module);
}

function fileOf(node: SyntaxNode, relative: string, { file }: Scope): Expression {
  const written = node
    .childrenOfType("attribute_item")
    .flatMap(({ text }) => /\bpath\s*=\s*"(.+?)"/.exec(text)?.[1] ?? []);
  const stem = baseName(file.path).replace(/\.rs$/i, "");
  const places = /^(mod|lib|main)$/.test(stem) ? [relative] : [childPath(stem, relative), relative];
  const share = (nameFor: (path: string) => string, place: string | undefined): void => {
    const path = place && followPath(folderOf(file.path), place);
    if (path) file.shared(nameFor(modulePathOf(path))).declare(() => UNKNOWN);
  };
  for (const place of written.length > 0 ? written : places.slice(0, 1)) share(SHARED.child, place);
  if (written.length === 0) share(SHARED.childOfRoot, places[1]);
  return moduleOf("mod", ...written, ...places.flatMap((place) => [`${place}.rs`, `${place}/mod.rs`]));
}

function visitUse(node: SyntaxNode | undefined, outer: Path, scope: Scope): void {
  const under = (path: SyntaxNode | undefined): Path =>
    !path || (path.type === "self" && outer.length > 0) ? outer : [...outer, ...segmentsOf(path)];
  switch (node?.type) {
    case undefined:
      return;
    case "use_list":
      for (const child of node.children) visitUse(child, outer, scope);
      return;
    case "scoped_use_list":
      return visitUse(node.field("list"), under(node.field("path")), scope);
    case "use_wildcard": {
      const path = under(node.first);
      const holder = once(() => lowerSegments(path, typeKey, scope));
      scope.opened.push(holder);
      remember("*", path, scope);
      return scope.refer("import", holder);
    }
    case "use_as_clause":
      return bindUse(under(node.field("path")), node.field("alias"), scope);
    default:
      return bindUse(under(node), under(node).at(-1), scope);
  }
}

function bindUse(path: Path, alias: SyntaxNode | undefined, scope: Scope): void {
  if (!alias) return;
  const name = nameOf(alias);
  // In `use log::log`, the first is a crate and not what the line binds.
  const startsWithItself = path[0]?.text === name;
  remember(name, path, scope);
  for (const keyOf of path.length === 1 && startsWithItself ? [] : [typeKey, valueKey, macroKey]) {
    const isCrate = startsWithItself && !scope.variables.has(name);
    if (startsWithItself && keyOf === typeKey) continue;
    const target = once(() => lowerSegments(isCrate ? [undefined, ...path] : path, keyOf, scope));
    scope.bind(keyOf(name)).assign(target);
    scope.refer("import", target);
  }
}

function remember(name: string, path: Path, scope: Scope): void {
  getOrCreate(importedPathsIn(scope), name, () => path.map((segment) => segment?.text ?? ""));
}
