// Chooses between a source and its rewrite for the grammar's gaps. No text is parsed whole twice.
import type { FlatGrammar } from "./grammar.ts";
import { type Span, SyntaxNode } from "./node.ts";
import { errorLengthOf, type Parsed, type ParsePiece, recover } from "./recover.ts";

export function parseAroundGaps(source: string, { gaps, blocks }: FlatGrammar, parse: ParsePiece): Parsed {
  let plain = gaps?.areLikely(source) ? undefined : parse(source, 0);
  if (plain?.errors.length === 0) return plain;

  const rewrite = gaps?.rewrite(source);
  const text = rewrite?.apply();
  if (rewrite && text && text !== source) {
    const rewritten = parse(text, 0);
    if (rewritten.errors.length > 0) plain ??= parse(source, 0);
    if (!plain || errorLengthOf(rewritten) <= errorLengthOf(plain)) {
      const root = recover(text, rewritten, blocks, parse);
      if (rewrite.hidden.length > 0) reveal(root, rewrite.hidden, source, parse);
      return { root, errors: rewritten.errors };
    }
  }
  plain ??= parse(source, 0);
  return { root: recover(source, plain, blocks, parse), errors: plain.errors };
}

/** Parses each hidden expression alone, and puts it in the place of the name that stood in for it. */
function reveal(root: SyntaxNode, hidden: Span[], source: string, parse: ParsePiece): void {
  const endByStart = new Map(hidden.map(({ start, end }) => [start, end]));
  const revealed = (node: SyntaxNode): SyntaxNode => {
    if (node.first) {
      node.replaceChildren(node.children.map(revealed));
      return node;
    }
    // What looked like code may have been JSX text.
    const isStandIn = endByStart.get(node.start) === node.end && node.type.endsWith("identifier");
    const expression = isStandIn && parse(node.text, node.start).root.first?.first;
    if (!expression) return node;
    const graft = new SyntaxNode(expression.type, node.role, node.start, node.end, source);
    graft.replaceChildren(expression.children);
    return graft;
  };
  revealed(root);
}
