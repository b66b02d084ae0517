// Finds the imports that only blanked bodies used. Left in place, they would give the answer away.
import type { Node } from "web-tree-sitter";

const IMPORTS = ["import_statement", "import_from_statement", "import_declaration"];
const NAMES = ["identifier", "type_identifier", "package_identifier", "shorthand_property_identifier"];

/** Offsets count UTF-16 units. */
export interface Cut {
  from: number;
  to: number;
  put: string;
}

interface Binding {
  name: string;
  node: Node;
}

const cutOf = ({ startIndex, endIndex }: Node, put = ""): Cut => ({ from: startIndex, to: endIndex, put });

const isIn = (cuts: Cut[], { startIndex }: Node): boolean =>
  cuts.some(({ from, to }) => from <= startIndex && startIndex < to);

/** By convention, the last part of its path, without a version or a `go-`. */
const goPackageName = (quotedPath: string): string =>
  quotedPath.replace(/([./]v\d+)?"$/, "").replace(/^.*["/](go-)?/, "");

function bindingOf(node: Node): Binding {
  if (node.type === "import_spec")
    return { node, name: node.childForFieldName("name")?.text ?? goPackageName(node.text) };
  // Python's `import a.b` binds `a`. Every other form ends with the name that it binds.
  const words = node.text.split(/[\s.]+/);
  return { node, name: words.at(node.type === "dotted_name" ? 0 : -1) ?? "" };
}

function bindingsIn(statement: Node): Binding[] {
  const clause = statement.children.find(({ type }) => type === "import_clause");
  return [
    ...statement.childrenForFieldName("name"),
    ...statement.descendantsOfType(["import_spec", "import_specifier", "namespace_import"]),
    ...(clause?.children.filter(({ type }) => type === "identifier") ?? []),
    ...statement.children.filter(({ type, nextSibling }) => type === "scoped_identifier" && nextSibling?.type === ";"),
  ].map(bindingOf);
}

/** Python writes some types, and `__all__`, as strings. Prose and members only happen to share an import's name. */
function namesUsedBy(node: Node): string[] {
  if (node.type !== "string_content") return node.previousSibling?.type === "." ? [] : [node.text];
  const isCode = /^[\w.]+$|^[\w., |]*[[|][\w.,[\] |]*$/.test(node.text);
  return isCode ? node.text.split(/\W+/) : [];
}

function cutsIn(statement: Node, isUnused: (binding: Binding) => boolean): Cut[] {
  const bindings = bindingsIn(statement);
  const unused = bindings.filter(isUnused);
  if (unused.length === 0) return [];
  // A Python block may not be left empty.
  if (unused.length === bindings.length) return [cutOf(statement, statement.parent?.type === "block" ? "pass" : "")];
  return unused.flatMap(({ node }) => {
    // The last of a list has no comma of its own, and would leave one dangling.
    const lastKept = bindings.findLast((other) => !isUnused(other) && other.node.parent?.id === node.parent?.id);
    const comma = [node.nextSibling, lastKept?.node.nextSibling].find((next) => next?.type === ",");
    return comma ? [cutOf(node), cutOf(comma)] : [cutOf(node)];
  });
}

export function importCuts(root: Node, bodies: Cut[]): Cut[] {
  const statements = root.descendantsOfType(IMPORTS).filter((statement) => !isIn(bodies, statement));
  const imports = statements.map((statement) => cutOf(statement));
  const uses = root.descendantsOfType([...NAMES, "string_content"]).filter((node) => !isIn(imports, node));
  const blanked = new Set(uses.filter((node) => isIn(bodies, node)).flatMap(namesUsedBy));
  const kept = new Set(uses.filter((node) => !isIn(bodies, node)).flatMap(namesUsedBy));
  return statements.flatMap((statement) => cutsIn(statement, ({ name }) => blanked.has(name) && !kept.has(name)));
}
