import { contentsOf, type Expression, functionOf, overloads, UNKNOWN } from "@vital/model";
import type { Site } from "../facts/file-draft.ts";
import { extensionKey, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, lowerAll, once } from "../facts/variable.ts";
import { accessor } from "../java/generated.ts";
import { getterOf, setterOf } from "../java/names.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { receiverTypeOf } from "./functions.ts";
import { nameOf } from "./imports.ts";
import { bindVariable } from "./locals.ts";
import { hasModifier, variableFor } from "./placement.ts";
import { bindTypeParameters, lowerType, typeIn } from "./types.ts";
import { lowerValue } from "./values.ts";

const declareUnder = (key: string, site: Site, scope: Scope): ObjectDraft =>
  scope.declare(
    nameOf(site.name),
    scope.kind === "class" ? "field" : "constant",
    site,
    variableFor(key, site.whole, scope),
  );

export function declareProperty(site: Site, value: Lazy, scope: Scope): ObjectDraft {
  const [name, isMember] = [nameOf(site.name), scope.kind === "class"];
  const property = declareUnder(variableKey(name), site, scope);
  property.value.declare(value);
  if (!isMember || hasModifier(site.whole, "private")) return property;
  // Java uses it through accessors.
  const { expression } = property;
  scope.owner.member(getterOf(name), overloads).assign(() => accessor(expression, [], contentsOf(expression)));
  if (site.whole.has("var"))
    scope.owner.member(setterOf(name), overloads).assign(() => accessor(expression, [contentsOf(expression)], UNKNOWN));
  return property;
}

export function visitProperty(node: SyntaxNode, scope: Scope): void {
  const target = node.child("variable_declaration") ?? node.child("multi_variable_declaration");
  const parts = node.children.filter(({ start }) => start >= (target?.end ?? node.end));
  const [name, type, receiver] = [target?.child("identifier"), typeIn(target), receiverTypeOf(node, target)];
  if (!name || (scope.kind !== "class" && scope.kind !== "module")) {
    for (const part of parts) scope.visit(part);
    return bindVariable(target, () => lowerValue(parts[0], scope), scope, node.end);
  }
  const site = { whole: node, name };
  const value = (): Expression =>
    type ? lowerType(type, inner) : lowerValue(parts[0]?.type === "getter" ? parts[0].last : parts[0], inner);
  const property = receiver
    ? declareUnder(extensionKey(variableKey(nameOf(name))), site, scope)
    : declareProperty(site, value, scope);
  const header = scope.enter("block", property);
  const typeParameters = bindTypeParameters(node, header);
  const inner: Scope = header.enter("function");
  if (receiver) {
    inner.receiver = once(() => lowerType(receiver, header));
    property.value.declare(() =>
      functionOf({
        receiver: inner.receiver?.(),
        parameters: [],
        typeParameters: lowerAll(typeParameters),
        returns: value(),
      }),
    );
  }
  inner.visitAll(node.child("modifiers"), receiver, type);
  for (const part of parts) {
    if (/^[gs]etter$/.test(part.type)) inner.bind(variableKey("field")).declare(() => contentsOf(property.expression));
    if (part.type === "setter") inner.bind(variableKey(nameOf(part.child("identifier")))).declare(value);
    inner.visit(/^[gs]etter$/.test(part.type) ? part.child("function_body") : part);
  }
}
