// Which variable holds a declaration, for its own file and for others.
import { baseName, getOrCreate, imported, member, overloads, record } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import { extensionKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { type Combiner, type Lazy, Variable } from "../facts/variable.ts";
import { qualify } from "../java/modules.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { importedAs } from "./imports.ts";

export const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.child("modifiers")?.children.some(({ text }) => text === word) ?? false;

export function variableFor(key: string, node: SyntaxNode, scope: Scope): Variable {
  const combine = key.endsWith("()") || key.startsWith(extensionKey("")) ? overloads : undefined;
  const { file, owner, variables } = scope;
  if (scope.kind === "class") return owner.member(key, combine);
  if (scope.kind !== "module") return getOrCreate(variables, key, () => new Variable(combine));
  if (hasModifier(node, "private")) {
    const withPackage: Combiner = (options) => overloads([...options, member(imported(file.namespace), key)]);
    return getOrCreate(variables, key, () => new Variable(combine && withPackage));
  }
  const shared = file.shared(qualify(file.namespace, key), combine);
  // Other files may have overloads of a function, so even its own file asks the package.
  // An import hides even the file's own class.
  if (!combine && !importedAs(key, file)) variables.set(key, shared);
  return shared;
}

const asOneRecord: Combiner = (records) => record(records.flatMap((part) => (part[0] === "record" ? part[1] : [])));

/** Java sees what is outside any class as the members of one that is named after the file. */
export function exposeToJava(key: string, value: Lazy, root: SyntaxNode | undefined, file: FileDraft): void {
  const chosen = root
    ?.childrenOfType("file_annotation")
    .flatMap(({ text }) => /JvmName\("(\w+)"/.exec(text)?.[1] ?? []);
  const name =
    chosen?.[0] ??
    baseName(file.path)
      .replace(/\..*/, "Kt")
      .replace(/^./, (first) => first.toUpperCase());
  file.shared(qualify(file.namespace, name), asOneRecord).declare(() => record([[key, value()]]));
}
