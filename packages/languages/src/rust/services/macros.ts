// The macros that make strings and lists. Their arguments are parsed only if they hold a call or a constant.
import { settingNamed } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import { asText, type Shape } from "../../formulas/syntax.ts";
import { type Span, SyntaxNode } from "../../syntax/node.ts";
import type { Token } from "../../syntax/token-groups.ts";
import { spanOf } from "../macros/fragments.ts";
import { tokensOf } from "../macros/tokens.ts";

const PLACEHOLDER = /\{\{|\}\}|\{(\w*)(?::[^{}]*)?\}/g;
const OPENING = /^[bc]?r?#*"/;

interface MacroArgument {
  name?: string;
  value: SyntaxNode;
}

const isString = (node: SyntaxNode | undefined): node is SyntaxNode => node?.type.endsWith("string_literal") === true;

/** A backslash at the end of a line skips the space after it. */
export const unquoted = ({ text }: SyntaxNode): string =>
  text.slice(text.indexOf('"') + 1, text.lastIndexOf('"')).replace(/\\\r?\n\s*/g, "");

/** A node for a part of a leaf. */
function partOf(leaf: SyntaxNode, type: string, { start, end }: Span): SyntaxNode {
  let root = leaf;
  while (root.parent) root = root.parent;
  const part = new SyntaxNode(type, null, start, end, root.text);
  part.parent = leaf;
  return part;
}

/** What stands between the commas of some tokens in `leaf`. `parsed` are the nodes that it has for them, if any. */
export function argumentsIn(leaf: SyntaxNode, tokens: Token[], parsed: readonly SyntaxNode[] = []): MacroArgument[] {
  const groups: Token[][] = [[]];
  for (const token of tokens) token.text === "," ? groups.push([]) : groups.at(-1)?.push(token);
  const byEnd = new Map(parsed.map((node) => [node.end, node]));
  return groups
    .filter((group) => group.length > 0)
    .map((group) => {
      const name = group[1]?.text === "=" ? group[0]?.text : undefined;
      const own = group.slice(name ? 2 : 0).filter(({ text }) => text !== "&" && text !== "*");
      const span = spanOf(own);
      const isText = OPENING.test(leaf.text.slice(span.start - leaf.start, span.end - leaf.start));
      const type = isText
        ? "string_literal"
        : own.length === 1 && /^\p{L}/u.test(own[0]?.text ?? "")
          ? "identifier"
          : "";
      return { name, value: byEnd.get(span.end) ?? partOf(leaf, type, span) };
    });
}

function argumentsOf(macro: SyntaxNode): MacroArgument[] {
  const leaf = macro.child("token_tree");
  const tokens = leaf && tokensOf(leaf.text, leaf.start)[0]?.inside;
  return leaf && tokens ? argumentsIn(leaf, tokens, macro.field("arguments")?.children) : [];
}

function asFormat([format, ...values]: MacroArgument[]): Shape | undefined {
  if (!isString(format?.value)) return undefined;
  const [literal, parts] = [format.value, [] as (string | SyntaxNode)[]];
  const { text } = literal;
  let [done, next] = [text.indexOf('"') + 1, 0];
  const upTo = (end: number): string => text.slice(done, end).replace(/\\\r?\n\s*/g, "");
  for (const { 0: whole, 1: key, index } of text.matchAll(PLACEHOLDER)) {
    const start = literal.start + index + 1;
    const value =
      key === undefined
        ? whole.slice(1)
        : /^\d*$/.test(key)
          ? (values[key ? Number(key) : next++]?.value ?? "{}")
          : (values.find(({ name }) => name === key)?.value ??
            partOf(literal, "identifier", { start, end: start + key.length }));
    parts.push(upTo(index), value);
    done = index + whole.length;
  }
  return { is: "text", parts: [...parts, upTo(text.lastIndexOf('"'))] };
}

const macroNameOf = ({ first }: SyntaxNode): string => (first?.last ?? first)?.text ?? "";

const valuesGivenTo = cachedPer((macro: SyntaxNode) => argumentsOf(macro).map(({ value }) => value));

export const asMacro = cachedPer((macro: SyntaxNode): Shape | undefined => {
  switch (macroNameOf(macro)) {
    case "format":
    case "formatcp":
      return asFormat(argumentsOf(macro));
    case "concat":
    case "concatcp":
      return { is: "text", parts: valuesGivenTo(macro) };
    case "vec":
    case "routes":
      return { is: "list", items: valuesGivenTo(macro) };
    case "env":
    case "option_env":
    case "dotenv": {
      const [name] = valuesGivenTo(macro);
      return isString(name) ? asText(settingNamed(unquoted(name))) : undefined;
    }
    default:
      return undefined;
  }
});
