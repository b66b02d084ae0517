import type { Language, Tree } from "web-tree-sitter";
import type { Grammar } from "./grammar.ts";
import { SyntaxNode } from "./node.ts";

/** Deeper nodes are hung from a shallower ancestor, so that walks of the copy can recurse. */
const MAX_DEPTH = 300;

type Treatment = "drop" | "keyword" | "leaf" | "branch";

/** Copies a tree of some text that stands at `offset` in `source`. */
export type TreeCopier = (tree: Tree, source: string, offset: number) => SyntaxNode;

/** Every question to a cursor is a call into WebAssembly, so each node is asked only what its type needs. */
export function treeCopier(language: Language, grammar: Grammar): TreeCopier {
  const treatments = language.types.map((type, id): Treatment => {
    if (grammar.tokens?.has(type)) return "leaf";
    if (!language.nodeTypeIsNamed(id)) return grammar.keywords.has(type) ? "keyword" : "drop";
    if (type.endsWith("comment")) return "drop";
    return grammar.leaves.has(type) ? "leaf" : "branch";
  });

  return (tree, source, offset) => {
    const cursor = tree.walk();
    const root = new SyntaxNode("root", null, offset, offset + cursor.endIndex, source);
    const ancestors = [root];
    let isWalking = cursor.gotoFirstChild();
    while (isWalking) {
      const typeId = cursor.nodeTypeId;
      const treatment = treatments[typeId] ?? "branch";
      const parent = ancestors[ancestors.length - 1] as SyntaxNode;
      if (treatment === "keyword") parent.addKeyword(language.types[typeId] as string);
      else if (treatment !== "drop") {
        const type = language.types[typeId] ?? "ERROR";
        const isTooDeep = ancestors.length > MAX_DEPTH && ancestors.length % (MAX_DEPTH / 2) === 1;
        const role = isTooDeep ? null : (language.fields[cursor.currentFieldId] ?? null);
        const node = new SyntaxNode(type, role, offset + cursor.startIndex, offset + cursor.endIndex, source);
        (isTooDeep ? (ancestors[MAX_DEPTH / 2] as SyntaxNode) : parent).append(node);
        if (treatment === "branch" && cursor.gotoFirstChild()) {
          ancestors.push(node);
          continue;
        }
      }
      while (isWalking && !cursor.gotoNextSibling()) {
        ancestors.pop();
        isWalking = cursor.gotoParent() && ancestors.length > 0;
      }
    }
    cursor.delete();
    return root;
  };
}
