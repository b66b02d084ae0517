// Finds the imports that only blanked bodies used. Left in place, they would give the answer away.
import type { Node } from "web-tree-sitter";

const IMPORTS = ["import_statement", "import_from_statement", "import_declaration"];
/** Other grammars use these names for other things. An `#include`, a `using` or a `require` binds no name. */
const OWN_IMPORTS: Record<string, string[]> = {
  rust: ["use_declaration"],
  php: ["namespace_use_declaration"],
  kotlin: ["import"],
};
const NAMES = ["name", "identifier", "type_identifier", "package_identifier", "shorthand_property_identifier"];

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
  const words = node.text.replace(/;$/, "").split(/[\s.:\\]+/);
  return { node, name: words.at(node.type === "dotted_name" ? 0 : -1) ?? "" };
}

/** The ends of a Rust `use` tree. */
function leavesOf(node: Node | null): Node[] {
  if (node?.type === "scoped_use_list") return leavesOf(node.childForFieldName("list"));
  return node?.type === "use_list" ? node.namedChildren.flatMap(leavesOf) : node ? [node] : [];
}

function bindingsIn(statement: Node): Binding[] {
  if (statement.type === "import") return statement.isNamed ? [bindingOf(statement)] : [];
  if (statement.type === "use_declaration") {
    const isExport = statement.firstChild?.type === "visibility_modifier";
    return isExport ? [] : leavesOf(statement.childForFieldName("argument")).map(bindingOf);
  }
  const clause = statement.children.find(({ type }) => type === "import_clause");
  return [
    ...statement.childrenForFieldName("name"),
    ...statement.descendantsOfType(["import_spec", "import_specifier", "namespace_import", "namespace_use_clause"]),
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

export function importCuts(root: Node, language: string, bodies: Cut[]): Cut[] {
  const statements = root
    .descendantsOfType(OWN_IMPORTS[language] ?? IMPORTS)
    .filter((statement) => !isIn(bodies, statement));
  const imports = statements.map((statement) => cutOf(statement));
  const uses = root.descendantsOfType([...NAMES, "string_content"]).filter((node) => !isIn(imports, node));
  const blanked = new Set(uses.filter((node) => isIn(bodies, node)).flatMap(namesUsedBy));
  const kept = new Set(uses.filter((node) => !isIn(bodies, node)).flatMap(namesUsedBy));
  return statements.flatMap((statement) => cutsIn(statement, ({ name }) => blanked.has(name) && !kept.has(name)));
}
