// Parses parts of a macro's tokens, and builds from them the nodes that plain code of the same meaning would have.
import type { PartParser } from "../../syntax/grammar.ts";
import { type Span, SyntaxNode } from "../../syntax/node.ts";
import type { Token } from "../../syntax/token-groups.ts";

type Part = [role: string | null, node: SyntaxNode | undefined];

export const spanOf = (tokens: Token[]): Span => ({ start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 });

export class Fragments {
  readonly #source: string;
  readonly #parser: PartParser;

  constructor(source: string, parser: PartParser) {
    this.#source = source;
    this.#parser = parser;
  }

  textOf({ start, end }: Span): string {
    return this.#source.slice(start, end);
  }

  /** Parses a span between two texts that are not in the source. */
  parse(before: string, span: Span, after: string, text = this.textOf(span)): readonly SyntaxNode[] | undefined {
    return this.#parser.cleanly(before + text + after, span.start - before.length);
  }

  /** An item whose header parses, but whose body has an error or a syntax of the macro's own. */
  brokenItem(tokens: Token[]): readonly SyntaxNode[] | undefined {
    const [span, body] = [spanOf(tokens), tokens.at(-1)];
    const hasHeader = body?.text === "{" && this.parse("", { start: span.start, end: body.start }, "{}");
    return hasHeader ? this.#parser.withRecovery(span) : undefined;
  }

  expression(tokens: Token[]): SyntaxNode | undefined {
    return tokens.length > 0 ? this.parse("(", spanOf(tokens), ");")?.[0]?.first?.first : undefined;
  }

  /** With its guard, if it has one. */
  pattern(tokens: Token[]): SyntaxNode | undefined {
    const match = tokens.length > 0 ? this.parse("match 0{", spanOf(tokens), "=>0}")?.[0]?.first : undefined;
    return match?.field("body")?.first?.field("pattern");
  }

  node(type: string, role: string | null, { start, end }: Span, children: readonly SyntaxNode[]): SyntaxNode {
    const node = new SyntaxNode(type, role, start, end, this.#source);
    node.replaceChildren(children);
    return node;
  }

  /** A node whose children fill these fields. */
  withFields(type: string, span: Span, ...parts: Part[]): SyntaxNode {
    const children = parts.flatMap(([role, part]) => {
      const child = part && this.node(part.type, role, part, part.children);
      if (child) child.keywords = part.keywords;
      return child ?? [];
    });
    return this.node(type, null, span, children);
  }

  /** `match subject { pattern => body }` */
  match(span: Span, subject: SyntaxNode | undefined, pattern: SyntaxNode | undefined, body: SyntaxNode[]): SyntaxNode {
    const arm = this.withFields(
      "match_arm",
      span,
      ["pattern", pattern],
      ["value", this.node("block", null, span, body)],
    );
    return this.withFields(
      "match_expression",
      span,
      ["value", subject],
      ["body", this.node("match_block", null, span, [arm])],
    );
  }
}
