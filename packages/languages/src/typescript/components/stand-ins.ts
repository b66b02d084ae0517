// Some expressions mean more than their syntax says, such as a component's options. A stand-in takes their place in the
// tree before it is walked, so that no rule for ordinary code has to look for them.
import type { Scope, Visitors } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import { SyntaxNode } from "../../syntax/node.ts";

/** Walks an expression, and gives its value. */
type Reading = (scope: Scope) => Lazy;

const readings = new WeakMap<SyntaxNode, [original: SyntaxNode, read: Reading]>();

export const standInVisitors: Visitors = {
  stand_in(node, scope): void {
    const [original, read] = readings.get(node) ?? [];
    if (!original || !read) return;
    scope.file.setValueOfNode(node, read(scope));
    // The search for routes and requests comes after the walk, and must see what is written.
    node.children = [original];
  },
};

export const isStandIn = (node: SyntaxNode | undefined): boolean => node !== undefined && readings.has(node);

export function standIn(node: SyntaxNode, read: Reading): void {
  const { parent, role, start, end } = node;
  const substitute = new SyntaxNode("stand_in", role, start, end, "");
  readings.set(substitute, [node, read]);
  parent?.replaceChildren(parent.children.map((child) => (child === node ? substitute : child)));
}

/** The nodes of a tree that have a type, outermost first. */
export function descendantsOf(root: SyntaxNode, type: string): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes.filter((node) => node.type === type);
}
