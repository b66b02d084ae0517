import { type Expression, firstOf, member, resultOf, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import { once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isConstant, lowerConstant, selfIn, withSelf } from "../constants.ts";
import { UNDECLARED } from "../keys.ts";
import { classMethodOf, instanceVariable, methodOf, ownMethod } from "../look-ups.ts";
import { afterClassBody, defines, keysOf, lacks, memberIn } from "../members.ts";
import { type Word, wordOf } from "../syntax.ts";
import { generate } from "./generated.ts";
import { instanceNamed } from "./inflections.ts";

const isMethodName = (text: string): boolean => /^[a-z_]\w*[?!]?$/.test(text) && text !== "class";

function methodOfTarget(target: SyntaxNode | undefined, name: string, scope: Scope): Expression {
  const text = wordOf(target)?.text ?? target?.text ?? "";
  if (text === "class" || text === "self.class") return ownMethod(name, scope, { side: "class" });
  if (text.startsWith("@")) return methodOf(instanceVariable(text, scope), name);
  if (isMethodName(text)) return methodOf(resultOf(ownMethod(text, scope, { side: selfIn(scope) })), name);
  if (!/^(::)?\p{Lu}[\w:]*$/u.test(text)) return UNKNOWN;
  const type = isConstant(target)
    ? lowerConstant(target, scope)
    : instanceNamed([text], scope.enclosingClass?.qualifiedName);
  return firstOf([...classMethodOf(type, name, text), member(type, UNDECLARED)]);
}

/** Declares a method that calls `name` on a target. A call of it leads to both. */
export function addDelegate(
  word: Word,
  name: string,
  target: SyntaxNode | undefined,
  call: SyntaxNode,
  scope: Scope,
): void {
  afterClassBody(scope, () => {
    const method = generate(word, "method", [], call, scope);
    const inner = withSelf(defines("singletons", scope) ? "class" : "instance", scope.enter("block", method));
    const [callee, holder] = [once(() => methodOfTarget(target, name, inner)), wordOf(target)];
    inner.call({ start: word.start, text: name }, true, callee);
    if (holder && isMethodName(holder.text))
      inner.call({ ...holder, start: word.start }, true, () => ownMethod(holder.text, inner, { side: selfIn(inner) }));
    for (const key of keysOf(word.text, scope)) {
      if (lacks(key, scope)) memberIn(scope, key).declare(() => union([method.expression, callee()]));
    }
  });
}
