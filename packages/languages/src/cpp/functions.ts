// Definitions and prototypes. Both are objects, and a prototype says which definitions it stands for.
import { functionOf, instanceOf, PROTOCOL, resultOf } from "@vital/model";
import { bindParameters, declareLambda, type Parameter } from "../facts/functions.ts";
import { methodKey, parameterList, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { lowerAll, unknown, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { TARGET } from "./built-ins.ts";
import { type Declarator, parameterNodesOf, readDeclarator, writtenType } from "./declarators.ts";
import { hasInternalLinkage, isFirstWithSignature, linkPrototype, prototypesFor, shareDefinition } from "./linking.ts";
import { nameOf, segmentsOf } from "./names.ts";
import { declareAt, enterQualifier, isCpp, isMember, variableFor, wholeOf } from "./placement.ts";
import { visitPath } from "./references.ts";
import { lowerDeclared, lowerType, templateParametersOf } from "./types.ts";
import { lowerValue } from "./values.ts";

const OPERATORS: ReadonlyMap<string, string> = new Map([
  ["operator->", TARGET],
  ["operator[]", PROTOCOL.item],
]);

export const functionVisitors: Visitors = {
  function_definition(node, scope): void {
    const declarator = readDeclarator(node.field("declarator"));
    const { name, isFunction } = declarator;
    if (!name || !isFunction) scope.visitChildren(node);
    else if (name.text.includes("(") && name.type.endsWith("identifier") && !name.first)
      visitMacroFunction(node, scope);
    else declareFunction(node, declarator, scope);
  },
  lambda_expression(node, scope): void {
    const inner = scope.enter("function");
    declareLambda(node, parametersOf(node.field("declarator"), inner), unknown, inner);
    inner.visit(node.field("body"));
  },
  lambda_capture_specifier: () => {},
  return_statement: returnVisitor(lowerValue),
};

/** `TEST(Suite, name) { … }` is named after what the macro is given. A fixture's members are in scope. */
function visitMacroFunction(node: SyntaxNode, scope: Scope): void {
  const body = node.field("body");
  const [macro = "", ...words] = node.text.slice(0, (body?.start ?? node.end) - node.start).match(/"[^"]*"|\w+/g) ?? [];
  const name =
    words
      .slice(0, 2)
      .map((word) => word.replace(/\W+/g, " ").trim())
      .filter(Boolean)
      .join(".") || macro;
  const site = { whole: node, name: node, signatureEnd: body?.start };
  const object = scope.declare(name, "function", site, new Variable());
  const inner = scope.enter("function", object);
  if (words.length > 1 && isCpp(scope.file)) inner.receiver = () => instanceOf(scope.unbound(words[0] ?? ""));
  inner.visit(body);
}

export function declareFunction(node: SyntaxNode, { name, signature }: Declarator, around: Scope): void {
  if (!name) return;
  const segments = segmentsOf(name);
  const [own, isOutOfLine] = [nameOf(segments.at(-1)), segments.length > 1];
  const isOwnMember = isMember(around) && node.parent?.type !== "friend_declaration";
  const className = isOutOfLine ? nameOf(segments.at(-2)) : isOwnMember && around.owner.name.split(".").at(-1);
  const kind = own === className ? "constructor" : className ? "method" : "function";
  const key = kind === "constructor" ? PROTOCOL.construct : methodKey(own);
  const types = [...parameterNodesOf(signature).map(writtenType), ...(isVariadic(signature) ? ["..."] : [])];
  const site = {
    whole: wholeOf(node),
    signatureEnd: (signature ?? node).end - 1,
    parameterTypes: isCpp(around.file) ? parameterList(types) : undefined,
  };
  const scope = enterQualifier(name, around);
  const link = { name: own, types, scope };
  // If it differs from an earlier one only in `const` or in its `#if`, calls lead to the earlier one.
  const isDuplicate = !isOutOfLine && !isFirstWithSignature(link);
  const slot =
    isOutOfLine || isDuplicate || node.child("delete_method_clause")
      ? new Variable()
      : variableFor(key, kind === "function" ? outsideClasses(around) : around);
  const object = declareAt(name, kind, site, slot, around);
  const words = node.childrenOfType("storage_class_specifier").map(({ text }) => text);
  if (words.includes("static") && isOwnMember) object.modifier = "static";

  const isDefinition = node.type === "function_definition";
  if (!isDefinition) linkPrototype(object, link);
  else if (isOutOfLine || (kind === "function" && !hasInternalLinkage(node))) {
    shareDefinition(object, link);
    object.replaces = () => prototypesFor(name, key, around);
  }
  const protocol = isOwnMember ? OPERATORS.get(own) : undefined;
  if (protocol) variableFor(protocol, around).declare(() => resultOf(object.expression));
  if (own === "operator()" && isOwnMember) variableFor(PROTOCOL.call, around).declare(() => object.expression);
  visitFunction(node, signature, object, scope);
  visitPath(name, around.enter("block", object));
}

const outsideClasses = (scope: Scope): Scope => scope.chain.find((outer) => !isMember(outer)) ?? scope;

const isVariadic = (signature: SyntaxNode | undefined): boolean => signature?.field("parameters")?.has("...") ?? false;

function visitFunction(node: SyntaxNode, signature: SyntaxNode | undefined, object: ObjectDraft, scope: Scope): void {
  const [inner, returns] = [scope.enter("function", object), new Variable()];
  const parameters = bindParameters(parametersOf(signature, inner));
  const type = signature?.child("trailing_return_type")?.first ?? node.field("type");
  if (type?.type !== "placeholder_type_specifier") returns.declare(() => lowerType(type, scope));
  inner.returns = returns;
  object.value.declare(() =>
    functionOf({ ...parameters(), typeParameters: lowerAll(templateParametersOf(node)), returns: returns.value }),
  );
  inner.visitAll(type, node.child("field_initializer_list"), node.field("body") ?? node.child("try_statement"));
}

function parametersOf(signature: SyntaxNode | undefined, scope: Scope): Parameter[] {
  const written = parameterNodesOf(signature).map((node): Parameter => {
    const [type, byDefault] = [node.field("type"), node.field("default_value")];
    const declarator = readDeclarator(node.field("declarator"));
    scope.visitAll(type, byDefault);
    return {
      type: () => lowerDeclared(type, declarator, scope),
      isOptional: byDefault !== undefined,
      isVariadic: node.type.startsWith("variadic"),
      bind: (value) => scope.bind(variableKey(declarator.name?.text ?? "")).declare(value),
    };
  });
  return isVariadic(signature) ? [...written, { type: undefined, isVariadic: true, bind: () => {} }] : written;
}
