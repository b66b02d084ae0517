import { type Expression, imported, member } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { exportWhole } from "./assignments.ts";
import { define } from "./definitions.ts";
import { functionIn } from "./functions.ts";
import { unquoted, withoutCasts } from "./nodes.ts";
import { lowerTypeName } from "./types.ts";
import { lowerValue } from "./values.ts";

export const importExportVisitors: Visitors = {
  import_statement: visitImport,
  export_statement: visitExport,
  import_alias(node, scope): void {
    if (node.first) scope.bind(node.first.text).declare(() => lowerTypeName(node.children[1], scope));
  },
};

/** The module that a statement names, which it thereby imports. */
function importSource(node: SyntaxNode | undefined, scope: Scope): Expression | undefined {
  const source = node?.field("source");
  if (!source) return undefined;
  const module = imported(unquoted(source));
  scope.refer("import", () => module);
  return module;
}

/** The two sides of `name as alias`. */
function namesOf(specifier: SyntaxNode): [name: string, alias: string] {
  const [name, alias] = [specifier.field("name"), specifier.field("alias")].map((node) => node && unquoted(node));
  // `default` is a keyword, so it has no node of its own.
  return [name ?? "default", alias ?? (specifier.has("default") ? "default" : (name ?? "default"))];
}

function visitImport(node: SyntaxNode, scope: Scope): void {
  const required = node.child("import_require_clause");
  const module = importSource(required ?? node, scope);
  if (!module) return;
  const bind = (name: string | undefined, target: Expression): void => {
    if (name) scope.bind(name).declare(() => target);
    scope.refer("import", () => target);
  };
  if (required) bind(required.first?.text, module);
  for (const clause of node.child("import_clause")?.children ?? []) {
    if (clause.type === "identifier") bind(clause.text, member(module, "default"));
    else if (clause.type === "namespace_import") bind(clause.first?.text, module);
    else for (const [name, alias] of clause.children.map(namesOf)) bind(alias, member(module, name));
  }
}

function visitExport(node: SyntaxNode, scope: Scope): void {
  const [declaration, value, clause] = [node.field("declaration"), node.field("value"), node.child("export_clause")];
  // Everything in a namespace is a member of it already.
  if (scope.parent) return scope.visit(declaration);
  const { file } = scope;
  const module = importSource(node, scope);
  const namespace = node.child("namespace_export");

  if (declaration) {
    scope.visit(declaration);
    for (const name of declaredNames(declaration)) {
      file.exported(node.has("default") ? "default" : name).assign(() => scope.lookUp(name));
    }
  } else if (value) exportDefault(node, value, scope);
  else if (clause) {
    for (const [name, alias] of clause.children.map(namesOf)) {
      file.exported(alias).assign(() => (module ? member(module, name) : scope.lookUp(name)));
      if (module) scope.refer("import", () => member(module, name));
    }
  } else if (module && namespace)
    file.exported(namespace.first ? unquoted(namespace.first) : "default").assign(() => module);
  else if (module?.[0] === "import") file.wildcards.push(module[1]);
  else if (node.has("=") && node.first) exportWhole(node, node.first, scope);
}

function exportDefault(statement: SyntaxNode, value: SyntaxNode, scope: Scope): void {
  const exported = scope.file.exported("default");
  const inner = withoutCasts(value);
  const literal = functionIn(inner, "default");
  if (literal || ["identifier", "member_expression", "class"].includes(inner?.type ?? "")) {
    exported.assign(() => lowerValue(inner, scope));
    // In `memo(function Gauge() {})`, the function is known by its own name.
    return define((literal !== inner && literal?.field("name")?.text) || "default", statement, value, scope);
  }
  const object = scope.declare("default", "constant", { whole: statement, name: value }, exported);
  object.value.assign(() => lowerValue(value, scope));
  scope.enter("block", object).visit(value);
}

function declaredNames(node: SyntaxNode): string[] {
  switch (node.type) {
    case "identifier":
    case "type_identifier":
    case "shorthand_property_identifier_pattern":
      return [node.text];
    case "pair_pattern":
      return node.fields("value").flatMap(declaredNames);
    case "nested_identifier":
    case "assignment_pattern":
    case "object_assignment_pattern":
    case "import_alias":
      return node.first ? declaredNames(node.first) : [];
    default: {
      const name = node.field("name");
      return name ? declaredNames(name) : node.children.flatMap(declaredNames);
    }
  }
}
