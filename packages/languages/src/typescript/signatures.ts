import {
  awaited,
  builtIn,
  type Expression,
  elementOf,
  functionOf,
  parameterOf,
  resultOf,
  selfOf,
  UNKNOWN,
} from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, lowerAll, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { bindDocSignature } from "./doc-signatures.ts";
import { parametersOf } from "./nodes.ts";
import { bindPattern } from "./patterns.ts";
import { bindTypeParameters, knownOr, lowerType } from "./types.ts";
import { lowerValue } from "./values.ts";

/** Binds a function's parameters and result in its scope, and gives its signature. `expected` is the type of its place. */
export function bindSignature(node: SyntaxNode, expected: Lazy, scope: Scope, returns = new Variable()): Lazy {
  const typeParameters = bindTypeParameters(node, scope);
  const doc = bindDocSignature(node, scope);
  if (doc) typeParameters.push(...doc.typeParameters);
  const all = parametersOf(node);
  const receiver = all[0]?.field("pattern")?.type === "this" ? all[0] : undefined;
  const parameters = receiver ? all.slice(1) : all;
  if (receiver) {
    scope.bind("this").declare(() => lowerType(receiver, scope));
    scope.visit(receiver);
    bindReceiverType(node, receiver, scope);
  }
  for (const [index, parameter] of parameters.entries()) {
    const given: Lazy = () => parameterOf(expected(), index);
    bindParameter(parameter, doc ? () => knownOr(doc.parameter(parameter, index), given) : given, scope);
  }

  const annotation = node.field("return_type") ?? node.field("type");
  if (annotation) returns.declare(() => lowerType(annotation, scope));
  scope.visit(annotation);
  scope.returns = returns;
  const isAsync = node.has("async") && !node.has("*");
  scope.expectedResult = () => {
    const result = annotation ? returns.value : knownOr(doc?.returns(), () => resultOf(expected()));
    return isAsync ? awaited(result) : result;
  };
  const inferred: Lazy = () => (isAsync && !annotation ? builtIn("Promise", awaited(returns.value)) : returns.value);

  return () =>
    functionOf({
      parameters: parameters.map((parameter, index) =>
        doc && !parameter.field("type") ? doc.parameter(parameter, index) : typeOfParameter(parameter, scope),
      ),
      optional: parameters.filter(isOptional).length || undefined,
      isVariadic: parameters.some(isRest) || undefined,
      typeParameters: lowerAll(typeParameters),
      receiver: receiver && lowerType(receiver, scope),
      returns: knownOr(doc?.returns(), inferred),
    });
}

/** In `static find<M>(this: ModelStatic<M>)` and `(this: new () => M)`, `M` is an instance of the receiving class. */
function bindReceiverType(method: SyntaxNode, receiver: SyntaxNode, scope: Scope): void {
  const type = receiver.field("type")?.first;
  const instance =
    type?.type === "generic_type" ? type.last?.first : type?.type === "constructor_type" ? type.last : undefined;
  const owner = scope.enclosingClass?.owner;
  if (!instance || !owner || !method.has("static") || !scope.variables.has(instance.text)) return;
  const self = new Variable();
  self.declare(() => selfOf(owner.expression));
  scope.variables.set(instance.text, self);
}

const isRest = (parameter: SyntaxNode): boolean => (parameter.field("pattern") ?? parameter).type === "rest_pattern";

const isOptional = (parameter: SyntaxNode): boolean =>
  parameter.type === "optional_parameter" || parameter.field("value") !== undefined || isRest(parameter);

function typeOfParameter(parameter: SyntaxNode, scope: Scope): Expression {
  const type = lowerType(parameter.field("type"), scope);
  return isRest(parameter) ? elementOf(type) : type;
}

function bindParameter(parameter: SyntaxNode, expected: Lazy, scope: Scope): void {
  const [pattern, type, initial] = [parameter.field("pattern"), parameter.field("type"), parameter.field("value")];
  const given: Lazy = () => (isRest(parameter) ? builtIn("Array", expected()) : expected());
  // JavaScript's parameters are bare patterns.
  if (!pattern) return bindPattern(parameter, given, scope);
  const value: Lazy = () => {
    if (type) return lowerType(type, scope);
    return given() === UNKNOWN ? lowerValue(initial, scope) : given();
  };
  if (pattern.type === "identifier" && type) scope.bind(pattern.text).declare(value);
  else bindPattern(pattern, value, scope);
  scope.visitChildren(parameter, pattern);
}
