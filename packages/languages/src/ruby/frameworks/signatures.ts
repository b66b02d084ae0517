// The types that a YARD comment or a Sorbet `sig` gives a method's parameters and its result.
import { type Expression, UNKNOWN, union } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { arrayOf, CORE_CLASSES } from "../built-ins.ts";
import { isConstant } from "../constants.ts";
import { argumentsOf, keywordsOf } from "../syntax.ts";
import { instanceNamed } from "./inflections.ts";

/** The key of a method's result, among those of its parameters. */
export const RESULT = "";

const YARD_TAG = /@(?:param[ \t]+(\w+)?|(return))[ \t]*\[([^\]\n]{1,200})\][ \t]*(\w*)/g;
const YARD_TYPE = /((?:::)?\p{Lu}[\w:]*)(?:<([^<>]*)>|[{(][^})]*[})])?/gu;
const LISTS = /^(T::)?(Array|Enumerable|Set)$|^ActiveRecord::Relation$/;

const named = (name: string, scope: Scope): Expression =>
  CORE_CLASSES.has(name) ? UNKNOWN : instanceNamed([name], scope.namespace.qualifiedName);

const yardType = (text: string, scope: Scope): Expression =>
  union(
    [...text.matchAll(YARD_TYPE)].map(([, name = "", inside]) =>
      inside && LISTS.test(name) ? arrayOf(yardType(inside, scope)) : named(name, scope),
    ),
  );

function sorbetType(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (!node) return UNKNOWN;
  if (isConstant(node)) return named(node.text, scope);
  if (node.type === "element_reference")
    return LISTS.test(node.first?.text ?? "") ? arrayOf(sorbetType(node.last, scope)) : UNKNOWN;
  const isChoice = /^(nilable|any|all)$/.test(node.field("method")?.text ?? "");
  return isChoice ? union(argumentsOf(node).map((option) => sorbetType(option, scope))) : UNKNOWN;
}

/** Each `sig` in a body, by the statement after it. */
const sigsIn = cachedPer(({ children }: SyntaxNode) => {
  const isSig = (node: SyntaxNode): boolean => node.type === "call" && node.first?.text === "sig";
  return new Map(children.flatMap((node, index) => (isSig(node) ? [[children[index + 1], node] as const] : [])));
});

/** `statement` is the method's definition, with any `private` before it. */
export function writtenTypes(statement: SyntaxNode, scope: Scope): Map<string, Lazy> {
  const types = new Map<string, Lazy>();
  for (const [, before, isResult, text = "", after = ""] of scope.file.lines.textAbove(statement).matchAll(YARD_TAG)) {
    if (isResult || before || after) types.set(isResult ? RESULT : (before ?? after), () => yardType(text, scope));
  }
  const sig = statement.parent && sigsIn(statement.parent).get(statement);
  for (let link = sig?.field("block")?.field("body")?.last; link; link = link.field("receiver")) {
    const [name, values] = [link.field("method")?.text, argumentsOf(link)];
    if (name === "returns") types.set(RESULT, () => sorbetType(values[0], scope));
    if (name === "params")
      for (const [key, type] of keywordsOf(values)) types.set(key.text, () => sorbetType(type, scope));
  }
  return types;
}
