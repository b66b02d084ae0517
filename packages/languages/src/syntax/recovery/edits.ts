// Parses a text with some of it replaced, and gives a tree that has the offsets of the text itself.
import type { Span, SyntaxNode } from "../node.ts";
import type { Parsed, ParsePiece } from "../parsed.ts";

export interface Edit extends Span {
  text: string;
  /** What goes into the tree in the place of the text. */
  nodes?: readonly SyntaxNode[];
}

/** An edit, and where its text stands in what the parser is shown. */
interface Placed extends Edit {
  shown: Span;
}

/** Takes edits in order, and inside the span. */
export function edited(text: string, { start, end }: Span, edits: readonly Edit[]): string {
  const parts = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? start, edit.start) + edit.text);
  return parts.join("") + text.slice(edits.at(-1)?.end ?? start, end);
}

export function parseEdited(text: string, edits: readonly Edit[], parse: ParsePiece): Parsed {
  const parsed = parse(edited(text, { start: 0, end: text.length }, edits), 0);
  let shift = 0;
  const placed = edits.map((edit): Placed => {
    const start = edit.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    return { ...edit, shown: { start, end: start + edit.text.length } };
  });
  const holders = placed.map(({ shown }) => holderOf(shown, parsed.root));
  moveBack(parsed.root, placed);
  for (const [index, edit] of placed.entries()) graft(edit, holders[index] as SyntaxNode);
  return parsed;
}

/** The innermost node around a span. */
function holderOf(span: Span, node: SyntaxNode): SyntaxNode {
  const margin = Number(span.start === span.end);
  const inner = node.children.find(({ start, end }) => start + margin <= span.start && span.end + margin <= end);
  return inner ? holderOf(span, inner) : node;
}

function moveBack(node: SyntaxNode, edits: Placed[]): void {
  const [before, beforeEnd] = [lastFrom(edits, node.start), lastFrom(edits, node.end - 1)];
  if (before) node.start = node.start < before.shown.end ? before.start : node.start + before.end - before.shown.end;
  if (beforeEnd) node.end = beforeEnd.end + Math.max(0, node.end - beforeEnd.shown.end);
  for (const child of node.children) moveBack(child, edits);
}

/** The last edit that is shown from this offset or before it. */
function lastFrom(edits: Placed[], offset: number): Placed | undefined {
  let [low, high] = [0, edits.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((edits[middle] as Placed).shown.start <= offset) low = middle + 1;
    else high = middle;
  }
  return edits[low - 1];
}

function graft({ start, end, nodes }: Edit, holder: SyntaxNode): void {
  if (!nodes) return;
  const kept = holder.children.filter((child) => child.start < start || child.end > end);
  holder.replaceChildren([...kept, ...nodes].sort((a, b) => a.start - b.start));
}

/** The outermost nodes that start in a span, cut off at its end. */
export function nodesIn(span: Span, { children }: SyntaxNode): SyntaxNode[] {
  return children.flatMap((child) => {
    if (child.start >= span.end || child.end <= span.start) return [];
    return child.start < span.start ? nodesIn(span, child) : cutOff(child, span.end);
  });
}

function cutOff(node: SyntaxNode, end: number): SyntaxNode {
  if (node.end <= end) return node;
  node.end = end;
  node.replaceChildren(node.children.flatMap((child) => (child.start < end ? cutOff(child, end) : [])));
  return node;
}
