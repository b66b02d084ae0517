import { functionOf, overloads, PROTOCOL, parameterOf, type Signature, UNKNOWN } from "@vital/model";
import type { Site } from "../facts/file-draft.ts";
import { bindParameters, declareLambda, type Parameter } from "../facts/functions.ts";
import { extensionKey, methodKey, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { lowerAll, once } from "../facts/variable.ts";
import { listOf } from "../java/frameworks/types.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nameOf } from "./imports.ts";
import { addInvoke } from "./invoke.ts";
import { bindVariable } from "./locals.ts";
import { markUnseenReceiver } from "./members.ts";
import { exposeToJava, hasModifier, variableFor } from "./placement.ts";
import { bindTypeParameters, isType, lowerType, typeIn } from "./types.ts";
import { expectedType, lowerValue, partsOf } from "./values.ts";

/** Their lambdas take nothing, so `it` there is still that of the one around. */
const WITHOUT_IT =
  /^(apply|run|with|lazy|launch|async|build(String|List|Set|Map)|run(Catching|Blocking|Test)|synchronized|with(Context|Timeout|Lock)|(coroutine|supervisor)Scope|remember|repeatOnLifecycle|(co)?([eE]very|[vV]erify))$/;

/** Their lambdas take a receiver that may be of the project's own type. */
const HAS_RECEIVER = /^(apply|with|on|onBlocking|onGeneric|verifyBlocking)$/;

export const functionVisitors: Visitors = {
  function_declaration(node, scope): void {
    const name = node.field("name");
    if (!name?.text) return;
    const key = methodKey(nameOf(name));
    const slot = variableFor(receiverTypeOf(node, name) ? extensionKey(key) : key, node, scope);
    const kind = scope.kind === "class" ? "method" : "function";
    const object = scope.declare(nameOf(name), kind, siteOf(node, name), slot);
    if (hasModifier(node, "private")) object.modifier = "private";
    else if (scope.kind === "module") exposeToJava(key, () => slot.value, node.parent, scope.file);
    if (scope.kind === "class" && name.text === "invoke" && !receiverTypeOf(node, name)) addInvoke(node, object, scope);
    visitFunction(node, object, scope);
  },
  secondary_constructor(node, scope): void {
    const site = siteOf(node, node.child("function_value_parameters") ?? node);
    const slot = scope.owner.member(PROTOCOL.construct, overloads);
    visitFunction(node, scope.declare("constructor", "constructor", site, slot), scope);
  },
  anonymous_function(node, scope): void {
    const inner = scope.enter("function");
    declareLambda(node, parametersOf(node.child("function_value_parameters"), inner), () => UNKNOWN, inner);
    inner.visit(node.child("function_body"));
  },
  lambda_literal: visitLambda,
};

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined => node.child("function_body") ?? node.child("block");

const siteOf = (whole: SyntaxNode, name: SyntaxNode): Site => ({
  whole,
  name,
  signatureEnd: bodyOf(whole)?.start ?? whole.end - 1,
});

/** The type that is written before an extension's name. */
export const receiverTypeOf = (node: SyntaxNode, name: SyntaxNode | undefined): SyntaxNode | undefined =>
  node.children.find((part) => isType(part) && part.end <= (name?.start ?? 0));

function visitFunction(node: SyntaxNode, object: ObjectDraft, scope: Scope): void {
  const header = scope.enter("block", object);
  const [inner, list, body] = [header.enter("function"), node.child("function_value_parameters"), bodyOf(node)];
  const [receiver, type] = [
    receiverTypeOf(node, list),
    node.children.find((part) => isType(part) && part.start >= (list?.end ?? 0)),
  ];
  const typeParameters = bindTypeParameters(node, header);
  const parameters = parametersOf(list, inner, header);
  const signature = bindParameters(parameters);
  if (receiver) inner.receiver = once(() => lowerType(receiver, header));
  if (type) inner.expectedResult = () => lowerType(type, header);
  const isInferred = !type && body?.text.startsWith("=");
  // An override has the defaults of what it overrides, and may not write them.
  const inherited: Partial<Signature> =
    hasModifier(node, "override") && parameters.length > 0 ? { optional: parameters.length } : {};
  object.value.declare(() => {
    const own = signature();
    const whole: Signature = {
      ...own,
      ...inherited,
      typeParameters: lowerAll(typeParameters),
      endsWithCallback: (own.parameters.at(-1)?.[0] === "function" && own.optional !== undefined) || undefined,
      receiver: inner.receiver?.(),
      returns: isInferred ? lowerValue(body, inner) : lowerType(type, header),
    };
    return functionOf(scope.kind === "module" ? withReceiverFirst(whole) : whole);
  });
  header.visitAll(node.child("modifiers"), receiver, type);
  inner.visitAll(node.child("constructor_delegation_call"), body);
}

/** That is how Java calls an extension. */
function withReceiverFirst({ receiver, ...signature }: Signature): Signature {
  if (!receiver) return signature;
  const names = signature.names && ["", ...signature.names];
  return { ...signature, parameters: [receiver, ...signature.parameters], names, extendsFirst: true };
}

/** In a function's list, a parameter's modifiers and its default are its neighbours. In a class's, they are inside it. */
export function parametersOf(list: SyntaxNode | undefined, scope: Scope, ofTypes = scope): Parameter[] {
  const parts = list?.children ?? [];
  const isParameter = (part: SyntaxNode | undefined): boolean => /^(class_)?parameter$/.test(part?.type ?? "");
  return parts.flatMap((node, index): Parameter[] => {
    if (!isParameter(node)) return [];
    const [type, before, next] = [typeIn(node), parts[index - 1], parts[index + 1]];
    const beside = isParameter(next) || next?.type === "parameter_modifiers" ? undefined : next;
    const byDefault = node.last === type ? beside : node.last;
    const isVariadic = /\bvararg\b/.test(
      (before?.type === "parameter_modifiers" ? before : node.child("modifiers"))?.text ?? "",
    );
    ofTypes.visit(type);
    scope.visit(byDefault);
    const name = nameOf(node.child("identifier"));
    const variable = scope.bind(variableKey(name));
    const bind: Parameter["bind"] = (value) => variable.declare(isVariadic ? () => listOf(value()) : value);
    return [{ name, type: () => lowerType(type, ofTypes), isOptional: byDefault !== undefined, isVariadic, bind }];
  });
}

function visitLambda(node: SyntaxNode, scope: Scope): void {
  const [inner, list, call] = [scope.enter("function"), node.child("lambda_parameters"), node.parent?.parent];
  const expected = once(() => expectedType(node, scope));
  const { owner, name } = call?.type === "call_expression" ? partsOf(call) : {};
  const called = name?.text ?? "";
  const hasIt = !WITHOUT_IT.test(called);
  if (HAS_RECEIVER.test(called) || (called === "run" && owner)) markUnseenReceiver(inner);
  const it: Parameter = {
    type: undefined,
    isVariadic: true,
    bind: (value) => hasIt && inner.bind(variableKey("it")).declare(value),
  };
  const parameters = list?.children.map(
    (target): Parameter => ({ type: undefined, bind: (value) => bindVariable(target, value, inner) }),
  );
  inner.receiver = once(() => parameterOf(expected(), "this"));
  declareLambda(node, parameters ?? [it], expected, inner).assign(() => lowerValue(node.last, inner));
  inner.visitChildren(node, list);
}
