// Finds the imports that only blanked bodies used. Left in place, they would give the answer away.
import type { ImportRules } from "@vital/languages/profiles";
import type { Node } from "web-tree-sitter";

/** Offsets count UTF-16 units. */
export interface Cut {
  from: number;
  to: number;
  put: string;
}

const cutOf = ({ startIndex, endIndex }: Node, put = ""): Cut => ({ from: startIndex, to: endIndex, put });

const isIn = (cuts: Cut[], { startIndex }: Node): boolean =>
  cuts.some(({ from, to }) => from <= startIndex && startIndex < to);

const lastWordOf = ({ text }: Node): string =>
  text
    .replace(/;$/, "")
    .split(/[\s.:\\]+/)
    .at(-1) ?? "";

/** A type, or a list of exports, may be written as a string. Prose and members only happen to share an import's name. */
function namesUsedBy(node: Node): string[] {
  if (node.type !== "string_content") return node.previousSibling?.type === "." ? [] : [node.text];
  const isCode = /^[\w.]+$|^[\w., |]*[[|][\w.,[\] |]*$/.test(node.text);
  return isCode ? node.text.split(/\W+/) : [];
}

function cutsIn(statement: Node, rules: ImportRules, isUnused: (binding: Node) => boolean): Cut[] {
  const bindings = rules.bindingsIn(statement);
  const unused = bindings.filter(isUnused);
  if (unused.length === 0) return [];
  if (unused.length === bindings.length) return [cutOf(statement, rules.replacementOf?.(statement))];
  return unused.flatMap((node) => {
    // The last of a list has no comma of its own, and would leave one dangling.
    const lastKept = bindings.findLast((other) => !isUnused(other) && other.parent?.id === node.parent?.id);
    const comma = [node.nextSibling, lastKept?.nextSibling].find((next) => next?.type === ",");
    return comma ? [cutOf(node), cutOf(comma)] : [cutOf(node)];
  });
}

export function importCuts(root: Node, rules: ImportRules, bodies: Cut[]): Cut[] {
  const statements = root.descendantsOfType(rules.statements).filter((statement) => !isIn(bodies, statement));
  const imports = statements.map((statement) => cutOf(statement));
  const uses = root.descendantsOfType([...rules.uses, "string_content"]).filter((node) => !isIn(imports, node));
  const blanked = new Set(uses.filter((node) => isIn(bodies, node)).flatMap(namesUsedBy));
  const kept = new Set(uses.filter((node) => !isIn(bodies, node)).flatMap(namesUsedBy));
  const isUnused = (binding: Node): boolean => {
    const name = rules.nameOf?.(binding) ?? lastWordOf(binding);
    return blanked.has(name) && !kept.has(name);
  };
  return statements.flatMap((statement) => cutsIn(statement, rules, isUnused));
}
