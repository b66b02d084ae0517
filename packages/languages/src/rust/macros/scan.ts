// Finds the code among the tokens of a macro that has a syntax of its own. Whatever parses as an expression counts,
// unless its place shows it to be a key, a pattern, a tag or a name that is being declared.
import { isCapitalised } from "../../facts/names.ts";
import { countStep } from "../../syntax/limits.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Token } from "../../syntax/token-groups.ts";
import { type Fragments, spanOf } from "./fragments.ts";
import { bodyOfControl, endOfExpression, indexOf, isGroup, isWord } from "./tokens.ts";

/** What follows one of these is a value, even if it is a bare name. */
const BEFORE_VALUE = /^(?:=|:|=>|%|\?)$/;
/** What follows one of these is part of something else. */
const BEFORE_NAME = /^(?:[.$#@']|::|->|fn|struct|enum|trait|impl|type|mod|const|static|let|ref|pub)$/;
const DECLARES = /^(?:fn|struct|enum|trait|impl|type|mod|const|static|let|ref|pub|use|where|else|in)$/;
const WORTH_PARSING = /[\p{L}_]/u;

type Found = [nodes: SyntaxNode[], next: number];

export class Scanner {
  readonly #fragments: Fragments;
  /** Whether the macro holds elements, as `<a href=…>` or as `a { href: … }`. */
  readonly #isMarkup: boolean;

  constructor(fragments: Fragments, isMarkup: boolean) {
    this.#fragments = fragments;
    this.#isMarkup = isMarkup;
  }

  scan(tokens: Token[]): SyntaxNode[] {
    const nodes: SyntaxNode[] = [];
    const hasArms = !this.#isMarkup && tokens.some(({ text }) => text === "=>");
    for (let index = 0, isAfterArm = true; index < tokens.length; ) {
      countStep();
      const mayBeArm: boolean = hasArms && (isAfterArm || /^[,;]$/.test(tokens[index - 1]?.text ?? ""));
      const arm: Found | undefined = mayBeArm ? this.#arm(tokens, index) : undefined;
      const [found, next]: Found =
        arm ?? this.#control(tokens, index) ?? this.#component(tokens, index) ?? this.#value(tokens, index);
      nodes.push(...found);
      [index, isAfterArm] = [next, arm !== undefined];
    }
    return nodes;
  }

  /** `pattern = future, if condition => body`, `recv(channel) -> pattern => body`, or `pattern => body`. */
  #arm(tokens: Token[], from: number): Found | undefined {
    const stop = indexOf(tokens, from, "=>", "=", "->", ",", ";");
    const arrow = indexOf(tokens, stop, "=>", ";");
    if (stop === from || tokens[arrow]?.text !== "=>" || tokens[stop]?.text === ",") return undefined;
    const end =
      tokens[arrow + 1]?.text === "{" && tokens[arrow + 2]?.text !== "."
        ? arrow + 2
        : endOfExpression(tokens, arrow + 1, false);
    const [head, rest] = [tokens.slice(from, stop), tokens.slice(stop + 1, arrow)];
    const [body, span] = [this.scan(tokens.slice(arrow, end)), spanOf(tokens.slice(from, end))];
    const match = (pattern: Token[], subject?: SyntaxNode): SyntaxNode =>
      this.#fragments.match(span, subject, this.#fragments.pattern(pattern), body);
    if (tokens[stop]?.text === "=") {
      const after = endOfExpression(rest, 0, false);
      const future = this.#fragments.expression(rest.slice(0, after));
      const output = future && this.#fragments.withFields("await_expression", future, [null, future]);
      return [
        [match(head, output), ...this.scan(rest.slice(future ? after : 0).filter(({ text }) => text !== "if"))],
        end,
      ];
    }
    const [first, group] = head;
    if (tokens[stop]?.text === "->" || first?.text === "default")
      return [[...this.scan(group?.inside ?? []), match(rest)], end];
    // Otherwise it may be the key of a map. No pattern calls a function, whose name has no capital.
    const isCall = head.some(({ text }, index) => text === "(" && /^\p{Ll}/u.test(head[index - 1]?.text ?? ""));
    const isKey = head.length === 1 ? !isGroup(first) : isCall && !head.some(({ text }) => text === "if");
    return [isKey ? [...this.scan(head), ...body] : [match(head)], end];
  }

  /** An `if` or a `for` whose body is in the macro's own syntax. */
  #control(tokens: Token[], from: number): Found | undefined {
    if (!/^(?:if|for|while)$/.test(tokens[from]?.text ?? "")) return undefined;
    const at = bodyOfControl(tokens, from);
    const body = tokens[at];
    const head = body?.text === "{" ? { start: (tokens[from] as Token).start, end: body.start } : undefined;
    const control = head && this.#fragments.parse("", head, "{}")?.[0]?.first;
    if (!control?.last || !body) return undefined;
    control.last.replaceChildren(this.scan(this.#isMarkup ? body.inside : [body]));
    control.end = control.last.end = body.end;
    return [[control], at + 1];
  }

  /** `<Badge …>` and `Badge { … }` call the component. */
  #component(tokens: Token[], from: number): Found | undefined {
    const before = tokens[from - 1]?.text ?? "";
    if (!this.#isMarkup || !isWord(tokens[from]) || BEFORE_VALUE.test(before) || before === "::") return undefined;
    let end = from + 1;
    while (tokens[end]?.text === "::" && isWord(tokens[end + 1])) end += 2;
    const hasBraces = tokens[end]?.text === "{" && !/^(?:move|async|unsafe|loop)$/.test(tokens[from]?.text ?? "");
    if (before !== "<" && !hasBraces) return undefined;
    const name = isCapitalised(tokens[end - 1]?.text ?? "")
      ? this.#fragments.expression(tokens.slice(from, end))
      : undefined;
    const call = name ? [this.#fragments.withFields("call_expression", name, ["function", name])] : [];
    return hasBraces ? [[...call, ...this.scan(tokens[end]?.inside ?? [])], end + 1] : [call, end];
  }

  #value(tokens: Token[], from: number): Found {
    const [before, first] = [tokens[from - 1]?.text ?? "", tokens[from] as Token];
    if (before === "#" || before === "$") return [[], from + 1];
    const end =
      BEFORE_NAME.test(before) || DECLARES.test(first.text) ? from : endOfExpression(tokens, from, this.#isMarkup);
    const own = tokens.slice(from, end);
    if (end > from && !this.#isValue(own, before, tokens[end]?.text ?? "")) return [[], end];
    const node = this.#fragments.expression(own);
    if (node && !node.children.some(({ type }) => type.endsWith("_item"))) return [[node], end];
    // Only its brackets may still hold code.
    const next = Math.max(end, from + 1);
    return [tokens.slice(from, next).flatMap(({ inside }) => this.scan(inside)), next];
  }

  #isValue(own: Token[], before: string, after: string): boolean {
    if (!own.some((token) => isGroup(token) || WORTH_PARSING.test(token.text))) return false;
    if (after === "=" || after === "->") return false;
    const hasGroup = own.some(isGroup);
    if (after === ":") return hasGroup;
    if (BEFORE_VALUE.test(before)) return true;
    // A variant may be being declared, or matched.
    if (own.length === 2 && isCapitalised(own[0]?.text ?? "")) return false;
    return hasGroup || (!this.#isMarkup && own.some(({ text }) => text === "." || text === "::"));
  }
}
