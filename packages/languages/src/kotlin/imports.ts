import { type Expression, external, firstOf, getOrCreate, imported, member, union } from "@vital/model";
import { cachedPerKey, mapPer } from "../facts/caches.ts";
import type { FileDraft } from "../facts/file-draft.ts";
import { extensionKey, isCapitalised, methodKey, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { qualifiedType } from "../java/names.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { JAVA_NAMES } from "./built-ins.ts";

/** An import takes whatever has its name. */
function keysOf(name: string): string[] {
  const values = [variableKey(name), methodKey(name)];
  return [name, ...values, ...values.map(extensionKey)];
}

/** What the file's imports may mean, by key. */
const importsOf = mapPer<FileDraft, Expression[]>();

export const importedAs = (key: string, file: FileDraft): Expression[] | undefined => importsOf(file).get(key);

const composeFiles = new WeakSet<FileDraft>();

export const usesCompose = (file: FileDraft): boolean => composeFiles.has(file);

/** Backticks only let anything be a name. */
export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll("`", "") ?? "";

const partsOf = (node: SyntaxNode | undefined): string[] =>
  node?.child("qualified_identifier")?.children.map(nameOf) ?? [];

const holderOf = (parts: string[]): Expression =>
  isCapitalised(parts.at(-1) ?? "")
    ? firstOf([qualifiedType(parts), imported(parts.join("."))])
    : imported(parts.join("."));

/** Wherever outside this file a key may be declared, in order. */
function elsewhere(key: string, { file, opened }: Scope): Expression[] {
  const named = importsOf(file).get(key) ?? [];
  // An imported type is that type, even if it is not indexed.
  if (named.length > 0 && isCapitalised(key) && !key.endsWith("()")) return named;
  const holders = opened.map((holder) => holder());
  return [...named, ...holders.map((holder) => member(holder, key)), external(JAVA_NAMES.get(key) ?? key)];
}

const seenFrom = cachedPerKey((top: Scope, key) => {
  if (key.startsWith(extensionKey(""))) return union(elsewhere(key, top));
  // If nothing has it, it is what the import says that it is.
  return firstOf([firstOf(elsewhere(key, top)), ...(importsOf(top.file).get(key) ?? [])]);
});

export const importVisitors: Visitors = {
  root(root, scope): void {
    const { file } = scope;
    file.namespace = partsOf(root.child("package_header")).join(".");
    scope.opened.push(() => imported(file.namespace));
    scope.findUnbound = (key) => seenFrom(scope, key);
    scope.visitChildren(root);
  },
  package_header: () => {},
  import(node, scope): void {
    const parts = partsOf(node);
    if (parts.includes("compose")) composeFiles.add(scope.file);
    if (node.has("*")) {
      scope.opened.push(() => holderOf(parts));
      return;
    }
    const [name = "", holder] = [parts.at(-1), holderOf(parts.slice(0, -1))];
    const alias = nameOf(node.child("identifier")) || name;
    for (const [index, key] of keysOf(name).entries()) {
      const target = member(holder, key);
      getOrCreate(importsOf(scope.file), keysOf(alias)[index] ?? key, () => []).push(target);
      scope.refer("import", () => target);
    }
  },
};
