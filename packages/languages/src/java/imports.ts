import { type Expression, external, firstOf, imported, member } from "@vital/model";
import { isCapitalised, methodKey, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { qualifiedType } from "./names.ts";

export const importVisitors: Visitors = {
  root(root, scope): void {
    const { file } = scope;
    file.namespace = partsOf(root.child("package_declaration")).join(".");
    const wildcards = root.children.filter((node) => node.type === "import_declaration" && node.child("asterisk"));
    const types = wildcards.map(partsOf).filter((parts) => isCapitalised(parts.at(-1) ?? ""));
    const packages = [file.namespace, ...wildcards.map((node) => partsOf(node).join("."))];
    const [ofTypes, ofPackages] = [types.map(qualifiedType), packages.map(imported)];
    scope.findUnbound = (key): Expression => {
      const owners = /^\.|\(\)$/.test(key) ? ofTypes : [...ofPackages, ...ofTypes];
      return firstOf([...owners.map((owner) => member(owner, key)), external(key)]);
    };
    scope.visitChildren(root);
  },
  package_declaration: () => {},
  module_declaration: () => {},
  import_declaration: visitImport,
};

export function partsOf(node: SyntaxNode | undefined): string[] {
  const name = node?.child("scoped_identifier") ?? node?.child("identifier");
  return name?.text.replace(/\s/g, "").split(".") ?? [];
}

function visitImport(node: SyntaxNode, scope: Scope): void {
  const parts = partsOf(node);
  const name = parts.at(-1) ?? "";
  const bind = (key: string, target: Expression): void => {
    scope.bind(key).declare(() => target);
    scope.refer("import", () => target);
  };
  if (node.child("asterisk")) {
    if (isCapitalised(name)) scope.refer("import", () => qualifiedType(parts));
  } else if (node.has("static")) {
    const type = qualifiedType(parts.slice(0, -1));
    for (const key of [name, variableKey(name), methodKey(name)]) bind(key, member(type, key));
  } else bind(name, qualifiedType(parts));
}
