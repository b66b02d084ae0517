import { freeName, imported, member } from "@vital/model";
import type { Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { noteImport, noteOrigin } from "./origins.ts";

export const importVisitors: Visitors = {
  future_import_statement: () => {},
  import_statement(node, scope): void {
    for (const clause of node.fields("name")) {
      const { name, alias } = partsOf(clause);
      const [top = name] = name.split(".");
      scope.bind(alias ?? top).declare(() => imported(alias ? name : top));
      noteImport(name, scope.file);
      noteOrigin(scope.bind(alias ?? top), alias ? name : top);
      scope.refer("import", () => imported(name));
    }
  },
  import_from_statement(node, scope): void {
    const specifier = node.field("module_name")?.text.replace(/\s/g, "");
    if (!specifier) return;
    const module = imported(specifier);
    noteImport(specifier, scope.file);
    scope.refer("import", () => module);
    if (node.child("wildcard_import")) {
      scope.file.wildcards.unshift(specifier);
      scope.root.findUnbound = freeName;
    }
    for (const clause of node.fields("name")) {
      const { name, alias } = partsOf(clause);
      scope.bind(alias ?? name).declare(() => member(module, name));
      noteOrigin(scope.bind(alias ?? name), `${specifier}.${name}`);
      scope.refer("import", () => member(module, name));
    }
  },
};

function partsOf(clause: SyntaxNode): { name: string; alias: string | undefined } {
  return { name: (clause.field("name") ?? clause).text, alias: clause.field("alias")?.text };
}
