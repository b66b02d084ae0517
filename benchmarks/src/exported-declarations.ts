// Lists what a TypeScript file declares and exports. The parser is Oxc, which shares nothing with tree-sitter.
import { type BindingPattern, type BindingRestElement, type Node, parseSync } from "oxc-parser";

export interface ExportedDeclaration {
  name: string;
  /** The line of the name. Of overloads, any one may stand for the function. */
  lines: number[];
  place: "top" | "namespace";
  isNamespace: boolean;
}

interface Named {
  name: string;
  start: number;
}

function namesIn(pattern: BindingPattern | BindingRestElement | null): Named[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesIn(part.type === "Property" ? part.value : part));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function namesDeclaredBy(node: Node): Named[] {
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  // `import a = b` is an alias.
  if (node.type === "TSImportEqualsDeclaration") return [];
  return "id" in node && node.id?.type === "Identifier" ? [node.id] : [];
}

/** The local names in `export { a }` and `export default a`. */
function namesListedBy(node: Node): string[] {
  if (node.type === "ExportDefaultDeclaration")
    return node.declaration.type === "Identifier" ? [node.declaration.name] : [];
  if (node.type !== "ExportNamedDeclaration" || node.source) return [];
  return node.specifiers.flatMap(({ local }) => (local.type === "Identifier" ? local.name : []));
}

/** Re-exports declare nothing and are left out, as are defaults that have no name. */
export function exportedDeclarations(path: string, source: string): ExportedDeclaration[] {
  const { program, errors } = parseSync(path, source);
  if (errors[0]) throw new Error(`${path} is not valid TypeScript: ${errors[0].message}`);
  const lineStarts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const lineOf = (offset: number): number => lineStarts.findLastIndex((start) => start <= offset) + 1;
  const found: ExportedDeclaration[] = [];

  const collect = (statements: Node[], place: ExportedDeclaration["place"]): void => {
    const listed = new Set(statements.flatMap(namesListedBy));
    const functions = new Map<string, ExportedDeclaration>();
    for (const statement of statements) {
      const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
      const node = isExport ? statement.declaration : statement;
      if (!node) continue;
      const isFunction = node.type === "FunctionDeclaration" || node.type === "TSDeclareFunction";
      const isNamespace = node.type === "TSModuleDeclaration";
      for (const { name, start } of namesDeclaredBy(node)) {
        if (!isExport && !listed.has(name)) continue;
        const earlier = isFunction ? functions.get(name) : undefined;
        const declaration = earlier ?? { name, lines: [], place, isNamespace };
        declaration.lines.push(lineOf(start));
        if (!earlier) found.push(declaration);
        if (isFunction) functions.set(name, declaration);
        if (isNamespace && node.body) collect(node.body.body, "namespace");
      }
    }
  };
  collect(program.body, "top");
  return found;
}
