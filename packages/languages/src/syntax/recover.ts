// tree-sitter recovers well from a stray token, but an unclosed bracket can swallow the rest of a file.
// Declarations near an error are therefore parsed again, each alone.
import { sum } from "@vital/model";
import type { BlockSyntax } from "./grammar.ts";
import { countStep } from "./limits.ts";
import type { Span, SyntaxNode } from "./node.ts";

export interface Parsed {
  root: SyntaxNode;
  /** Spans the top-level nodes that hold errors. */
  errors: Span[];
}

/** Parses text as if it stood at `offset` in the file. */
export type ParsePiece = (text: string, offset: number) => Parsed;

export const errorLengthOf = ({ errors }: Parsed): number => sum(errors.map(({ start, end }) => end - start));

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The body of the declaration that a node is or wraps. */
function bodyOf(node: SyntaxNode, depth = 0): SyntaxNode | undefined {
  const last = node.last;
  if (node.type === "ERROR" || depth > 4) return undefined;
  return node.field("body") ?? (last && bodyOf(last, depth + 1));
}

export function recover(source: string, { root, errors }: Parsed, syntax: BlockSyntax, parse: ParsePiece): SyntaxNode {
  if (errors.length === 0) return root;

  const recovery = new Recovery(source, syntax, parse);
  const valid = root.children.filter((node) => !errors.some((span) => overlaps(span, node)));
  const isOutsideValidCode = (offset: number): boolean =>
    !valid.some(({ start, end }) => start < offset && offset < end);
  const whole = { start: 0, end: source.length };
  const starts = recovery.startsIn(whole, "", syntax.declarationStart).filter(isOutsideValidCode);
  const nodes = cutAt([0, ...starts], source.length).flatMap((piece) => {
    countStep();
    const inPiece = errors.filter((span) => overlaps(span, piece));
    const own = root.children.filter((node) => holds(piece, node));
    if (inPiece.length === 0) return own;
    const isContained = inPiece.every((span) => holds(piece, span));
    return recovery.repair(piece, isContained ? own : recovery.parseInside("", piece));
  });
  root.replaceChildren(nodes);
  return root;
}

function cutAt(starts: number[], end: number): Span[] {
  return starts
    .map((start, index) => ({ start, end: starts[index + 1] ?? end }))
    .filter((span) => span.start < span.end);
}

class Recovery {
  readonly #source: string;
  readonly #syntax: BlockSyntax;
  readonly #parse: ParsePiece;

  constructor(source: string, syntax: BlockSyntax, parse: ParsePiece) {
    this.#source = source;
    this.#syntax = syntax;
    this.#parse = parse;
  }

  /** Where lines of this indentation match the pattern. Decorators stay with what they decorate. */
  startsIn(span: Span, indent: string, pattern: RegExp): number[] {
    const starts: number[] = [];
    let offset = span.start;
    let isDecorated = false;
    for (const line of this.#textOf(span).split("\n")) {
      if (line.startsWith(indent) && pattern.test(line.slice(indent.length))) {
        if (!isDecorated) starts.push(offset);
        isDecorated = line[indent.length] === "@";
      }
      offset += line.length + 1;
    }
    return starts;
  }

  /** Parses a piece, as a member of the class with this header if there is one. */
  parseInside(header: string, piece: Span, text = this.#textOf(piece)): readonly SyntaxNode[] {
    if (!header) return this.#parse(text, piece.start).root.children;
    const { root } = this.#parse(header + text + this.#syntax.closer, piece.start - header.length);
    return (root.first && bodyOf(root.first)?.children) ?? [];
  }

  /** Keeps the nodes if they still make a declaration with all its members; else rebuilds one from its header. */
  repair(piece: Span, nodes: readonly SyntaxNode[], classHeader = ""): readonly SyntaxNode[] {
    const text = this.#textOf(piece).trimEnd();
    const header = this.#syntax.header.exec(text)?.[0];
    // Such a header runs from a namespace into its first member, and would be read at the wrong offsets.
    if (!header || /^(?:export |declare )*(?:namespace|module|global) /.test(header)) return nodes;
    const isClass = !classHeader && /^[\w ]*\b(class|interface)\b/m.test(header);
    const members = isClass ? this.#membersOf(piece, header) : [];
    const parsed = nodes[0] && bodyOf(nodes[0])?.children;
    const startsNode = ({ start }: Span): boolean =>
      parsed?.some((node) => node.start >= start && !this.#source.slice(start, node.start).trim()) ?? false;
    const [shell] = this.parseInside(classHeader, piece, header + this.#syntax.emptyBody);
    const body = shell && bodyOf(shell);
    // An unclosed declaration may have been read as an expression.
    if (!body || (parsed && nodes[0]?.type === shell.type && members.every(startsNode))) return nodes;

    body.replaceChildren(members.flatMap((member) => this.repair(member, this.parseInside(header, member), header)));
    for (let node: SyntaxNode | undefined = body; node; node = node.parent) node.end = piece.start + text.length;
    return [shell];
  }

  #membersOf(piece: Span, header: string): Span[] {
    const start = piece.start + header.length;
    const rest = this.#source.slice(start, piece.end);
    const indent = /^[ \t]+(?=\S)/m.exec(rest)?.[0];
    if (!indent) return [];
    const closer = this.#syntax.closer ? rest.lastIndexOf(this.#syntax.closer) : -1;
    const end = closer < 0 ? piece.end : start + closer;
    return cutAt(this.startsIn({ start, end }, indent, this.#syntax.memberStart), end);
  }

  #textOf({ start, end }: Span): string {
    return this.#source.slice(start, end);
  }
}
