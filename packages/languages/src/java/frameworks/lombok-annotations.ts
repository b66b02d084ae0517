// Which of Lombok's annotations a declaration has.
import { cachedPer } from "../../facts/caches.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { partsOf } from "../imports.ts";

/** By their names, without a package. */
export type Annotations = ReadonlyMap<string, SyntaxNode>;

const NONE: Annotations = new Map();

/** The names that a file imports from Lombok, and `*` if it imports a whole package. */
const importedFromLombok = cachedPer((root: SyntaxNode): ReadonlySet<string> => {
  const imports = root.childrenOfType("import_declaration").filter((node) => partsOf(node)[0] === "lombok");
  return new Set(imports.map((node) => (node.child("asterisk") ? "*" : (partsOf(node).at(-1) ?? ""))));
});

const rootOf = (node: SyntaxNode): SyntaxNode => (node.parent ? rootOf(node.parent) : node);

/** Other libraries have a `Builder`, a `Data` and a `Value` too. */
export function annotationsOf(declaration: SyntaxNode): Annotations {
  const written = declaration.child("modifiers")?.children;
  if (!written?.length) return NONE;
  const imported = importedFromLombok(rootOf(declaration));
  return new Map(
    written.flatMap((annotation) => {
      const parts = annotation.field("name")?.text.split(".") ?? [];
      const [first = "", name = ""] = [parts[0], parts.at(-1)];
      const isLombok = parts.length > 1 ? first === "lombok" : imported.has(first) || imported.has("*");
      return isLombok ? [[name, annotation] as const] : [];
    }),
  );
}

/** An option's value, or each in its list. A string is given without its quotes. */
export function valuesOf(annotation: SyntaxNode | undefined, option: string): string[] {
  const given = annotation?.field("arguments")?.children ?? [];
  const pair = given.find((argument) => (argument.field("key")?.text ?? "value") === option);
  const value = pair?.type === "element_value_pair" ? pair.field("value") : pair;
  const values = value?.type === "element_value_array_initializer" ? value.children : value ? [value] : [];
  return values.map((each) => (each.type === "string_literal" ? each.text.slice(1, -1) : (each.last ?? each).text));
}
