import { sum } from "@vital/model";
import type { Grammar } from "./grammar.ts";
import { type Span, SyntaxNode } from "./node.ts";
import type { Parsed, ParsePiece } from "./parsed.ts";
import { isolateErrors } from "./recovery/isolate.ts";
import { withoutUnclosedLiteral } from "./recovery/unclosed-literal.ts";
import { blanked, NO_TOKEN, Rewrite } from "./rewrite.ts";

/** What the parser was shown of a source, and what it made of that. */
interface Reading extends Parsed {
  text: string;
  hidden: Span[];
}

/** Its `errors` are those of the source as it is, however much was recovered. */
export function parseFile(source: string, grammar: Grammar, parsePiece: ParsePiece): Parsed {
  const parse = grammar.layout.closer ? rejecting(grammar.layout.closer, parsePiece) : parsePiece;
  const first = read(source, grammar, parse);
  const closed = first.errors.length > 0 ? withoutUnclosedLiteral(source, grammar.layout.literals) : source;
  const root = recovered(closed === source ? first : read(closed, grammar, parse), source, grammar, parse);
  const errors = [...first.errors];
  grammar.complete?.(root, closed, {
    cleanly(text, offset): readonly SyntaxNode[] | undefined {
      const parsed = parse(text, offset);
      return parsed.errors.length === 0 ? parsed.root.children : undefined;
    },
    withRecovery({ start, end }): readonly SyntaxNode[] {
      const reading = read(blanked(closed.slice(0, start)) + closed.slice(start, end), grammar, parse);
      errors.push(...reading.errors);
      return recovered(reading, source, grammar, parse).children;
    },
  });
  return { root, errors };
}

function recovered(reading: Reading, source: string, { layout }: Grammar, parse: ParsePiece): SyntaxNode {
  const root = reading.errors.length > 0 ? isolateErrors(reading.text, source, reading, layout, parse) : reading.root;
  if (reading.hidden.length > 0) reveal(root, reading.hidden, source, parse);
  return root;
}

/** A grammar takes a keyword for a name where it expects none. A closer too many ends up so, outside all blocks. */
const rejecting =
  (closer: string, parse: ParsePiece): ParsePiece =>
  (text, offset) => {
    const { root, errors } = parse(text, offset);
    const isCloser = ({ start, end }: Span): boolean => text.slice(start - offset, end - offset) === closer;
    return { root, errors: [...errors, ...root.children.filter(isCloser).map(({ start, end }) => ({ start, end }))] };
  };

const errorLengthOf = ({ errors }: Parsed): number => sum(errors.map(({ start, end }) => end - start + 1));

/** Chooses between a source and its rewrite for the grammar's gaps. */
function read(source: string, { prepare, gaps }: Grammar, parse: ParsePiece): Reading {
  const readingOf = (text: string, hidden: Span[] = []): Reading => ({ ...parse(text, 0), text, hidden });
  const prepared = withErrorsAt(gaps?.unseenErrors?.(source) ?? [], prepare?.(source) ?? source);
  let plain = gaps?.areLikely?.(prepared) ? undefined : readingOf(prepared);
  if (plain?.errors.length === 0) return plain;

  const rewrite = gaps?.rewrite(prepared);
  const text = rewrite?.apply() ?? prepared;
  if (text === prepared) return plain ?? readingOf(prepared);
  const rewritten = readingOf(text, rewrite?.hidden);
  if (rewritten.errors.length === 0) return rewritten;
  plain ??= readingOf(prepared);
  return errorLengthOf(rewritten) <= errorLengthOf(plain) ? rewritten : plain;
}

function withErrorsAt(offsets: number[], source: string): string {
  const rewrite = new Rewrite(source);
  for (const offset of offsets) rewrite.overwrite(offset, NO_TOKEN);
  return rewrite.apply();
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
