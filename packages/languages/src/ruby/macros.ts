// Calls in a class's body that declare things.
import { type Expression, functionOf, instanceOf, member, selfOf } from "@vital/model";
import { enclosingType } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isConstant, lowerConstant, pathOf } from "./constants.ts";
import { attributeKey, singletonKey } from "./keys.ts";
import { DEFINES, declareMember, defines, keysOf, memberIn, ownKey } from "./members.ts";
import { addIncluder, extendWith } from "./mixins.ts";

type Macro = (values: readonly SyntaxNode[], scope: Scope, call: SyntaxNode) => void;

export const symbolOf = (node: SyntaxNode | undefined): string | undefined =>
  node?.type === "simple_symbol" ? node.text.slice(1) : node?.type === "identifier" ? node.text : undefined;

const attribute =
  (...suffixes: string[]): Macro =>
  (values, scope, call) => {
    for (const symbol of values.filter(({ type }) => type === "simple_symbol")) {
      const name = symbol.text.slice(1);
      const variable = defines("singletons", scope) ? singletonKey(`@${name}`) : `@${name}`;
      const keys = [...suffixes.flatMap((suffix) => keysOf(name + suffix, scope)), attributeKey(variable)];
      const site = { whole: symbol === values[0] ? call : symbol, name: symbol };
      const field = declareMember(name, "field", keys, site, scope);
      field.value.declare(() =>
        functionOf({ parameters: [], returns: member(selfOf(enclosingType(scope)), variable) }),
      );
    }
  };

const mixIn: Macro = (values, scope) => {
  for (const mixin of values) {
    const module = (): Expression => instanceOf(lowerConstant(mixin, scope, scope.enclosingClass?.qualifiedName));
    const isOfClass = defines("singletons", scope);
    if (isOfClass) extendWith(module, scope);
    else scope.enclosingClass?.opened.unshift(module);
    addIncluder(mixin, module, isOfClass ? "class" : "instance", scope);
  }
};

export function addAlias(name: string | undefined, original: string | undefined, scope: Scope): void {
  const [key, other] = [name, original].map((written) => written && keysOf(written, scope)[0]);
  const value = (): Expression => member(enclosingType(scope), other ?? "");
  if (key && other && scope.enclosingClass && !scope.enclosingClass.owner.members.has(key))
    memberIn(scope, key).assign(value);
}

const MACROS = new Map<string, Macro>([
  ["attr_reader", attribute("")],
  ["attr_writer", attribute("=")],
  ["attr_accessor", attribute("", "=")],
  ["include", mixIn],
  ["prepend", mixIn],
  [
    "extend",
    (values, scope) => {
      for (const mixin of values) {
        const module = (): Expression =>
          instanceOf(isConstant(mixin) ? lowerConstant(mixin, scope) : enclosingType(scope));
        // It adds nothing to the classes that include the module, and would hide what their bases extend.
        if (pathOf(mixin)?.at(-1) === "Concern") continue;
        if (isConstant(mixin) || mixin.type === "self") extendWith(module, scope);
        addIncluder(mixin, module, "class", scope);
      }
    },
  ],
  ["alias_method", ([name, original], scope) => addAlias(symbolOf(name), symbolOf(original), scope)],
  [
    "module_function",
    (values, scope) => {
      for (const name of values.flatMap((value) => symbolOf(value) ?? value.field("name")?.text ?? [])) {
        memberIn(scope, ownKey(name, scope)).assign(() => member(enclosingType(scope), name));
      }
      if (values.length === 0) scope.bind(DEFINES.both);
    },
  ],
]);

export const isDeclaringCall = (node: SyntaxNode): boolean =>
  MACROS.has((node.field("method") ?? node).text.slice(0, 20));

/** Whether it was one. */
export function visitDeclaringCall(call: SyntaxNode, scope: Scope): boolean {
  const macro = scope.outsideBlocks.kind === "class" ? MACROS.get((call.field("method") ?? call).text) : undefined;
  macro?.(call.field("arguments")?.children ?? [], scope, call);
  if (macro) scope.visit(call.field("arguments"));
  return macro !== undefined;
}
