// What a macro is given, as the nodes that the same code would have outside it.
import type { Span, SyntaxNode } from "../../syntax/node.ts";
import type { Token } from "../../syntax/token-groups.ts";
import { type Fragments, spanOf } from "./fragments.ts";
import { Scanner } from "./scan.ts";
import { endOfExpression, indexOf, tokensOf } from "./tokens.ts";

/** These are given code to look at, and not to run. */
const QUOTING = /^(?:quote\w*|parse_quote\w*|stringify|cfg)$/;
/** Their second argument is a pattern. */
const MATCHING = /^(?:\w+_)?matches$/;
const MARKUP = /^(?:html|html_nested|view|rsx|maud|template)$/;
/** In their arguments, `name = value` assigns nothing. */
const WITH_NAMED_VALUES =
  /^(?:(?:trace|debug|info|warn|error)(?:_span)?|span|event|log|format(?:_args)?|e?print(?:ln)?|write(?:ln)?|panic|bail|anyhow|ensure|(?:debug_)?assert\w*)$/;
const STARTS_ITEM = /^(?:#|pub|fn|async|unsafe|impl|struct|enum|trait|type|mod|use|const|static)$/;

/** `inside` is what its brackets hold. With braces, the nodes are items or statements. */
export function contentsOf(
  name: string,
  inside: Span,
  hasBraces: boolean,
  fragments: Fragments,
): readonly SyntaxNode[] {
  const text = fragments.textOf(inside);
  // With no capital, call or field, there is nothing to find, but for a list of handlers.
  const hasCode = name === "routes" || /[\p{Lu}(.;]/u.test(text.replace(/(?<!\\)"(?:[^"\\]|\\.)*"/g, ""));
  if (QUOTING.test(name) || !hasCode) return [];
  const tokens = (): Token[] => tokensOf(text, inside.start);
  if (MARKUP.test(name)) return new Scanner(fragments, true).scan(tokens());
  const scanner = new Scanner(fragments, false);
  if (MATCHING.test(name)) return matchIn(tokens(), fragments, scanner);
  if (name === "cfg_if")
    return tokens().flatMap(({ text, inside }) => (text === "{" ? itemsIn(inside, fragments, scanner) : []));

  const plain = hasBraces
    ? fragments.parse("", inside, "")
    : fragments.parse("[", inside, "\n];")?.[0]?.first?.children;
  if (!plain) return itemsIn(tokens(), fragments, scanner);
  if (!WITH_NAMED_VALUES.test(name)) return plain;
  return plain.map((node) => (node.type === "assignment_expression" && node.last) || node);
}

/** `matches!(value, pattern if guard)`, which a body or a message may follow. */
function matchIn(tokens: Token[], fragments: Fragments, scanner: Scanner): SyntaxNode[] {
  const comma = endOfExpression(tokens, 0, false);
  const end = indexOf(tokens, comma + 1, ",", "=>");
  const [subject, pattern] = [
    fragments.expression(tokens.slice(0, comma)),
    fragments.pattern(tokens.slice(comma + 1, end)),
  ];
  if (!subject || !pattern) return scanner.scan(tokens);
  return [fragments.match(spanOf(tokens), subject, pattern, scanner.scan(tokens.slice(end)))];
}

/** Each item that parses alone is one, so that an item in the macro's own syntax costs no other. */
function itemsIn(tokens: Token[], fragments: Fragments, scanner: Scanner): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  let from = 0;
  while (STARTS_ITEM.test(tokens[from]?.text ?? "")) {
    const first = indexOf(tokens, from, "=", "{", ";");
    const end = (tokens[first]?.text === "=" ? indexOf(tokens, first, ";") : first) + 1;
    const [own, span] = [tokens.slice(from, end), spanOf(tokens.slice(from, end))];
    // A lazy static is written `static ref`, and a last item may lack its semicolon.
    const text = fragments.textOf(span).replace(/ref\b(?<=\bstatic\s+ref)/, "   ");
    nodes.push(
      ...(fragments.parse("", span, end > tokens.length ? ";" : "", text) ??
        fragments.brokenItem(own) ??
        scanner.scan(own)),
    );
    from = end + Number(tokens[end]?.text === ";");
  }
  return [...nodes, ...scanner.scan(tokens.slice(from))];
}
