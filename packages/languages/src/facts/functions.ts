// Parameters and lambdas, once a language has read its own syntax for them.
import { functionOf, parameterOf, resultOf, type Signature, UNKNOWN } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Scope } from "./scope.ts";
import { type Lazy, once, Variable } from "./variable.ts";

export interface Parameter {
  /** Given where an argument may name it, and so choose an overload. */
  name?: string;
  /** Of each argument that it takes. */
  type: Lazy | undefined;
  isOptional?: boolean;
  isVariadic?: boolean;
  /** Binds its name, or its pattern's. */
  bind(value: Lazy): void;
}

/** `expected` is the type of function that a lambda's place asks for. It gives the types that are not written. */
export function bindParameters(parameters: Parameter[], expected?: Lazy): () => Omit<Signature, "returns"> {
  const types = parameters.map(({ type, bind }, index) => {
    const written = type && once(type);
    bind(written ?? (() => parameterOf(expected?.() ?? UNKNOWN, index)));
    return written;
  });
  const optional = parameters.filter(({ isOptional, isVariadic }) => isOptional || isVariadic).length || undefined;
  const isVariadic = parameters.some((parameter) => parameter.isVariadic) || undefined;
  const names = parameters.some(({ name }) => name) ? parameters.map(({ name = "" }) => name) : undefined;
  return () => ({ parameters: types.map((type) => type?.() ?? UNKNOWN), names, optional, isVariadic });
}

/** Records a lambda's value. `inner` is its own scope. Gives the variable that its results are assigned to. */
export function declareLambda(node: SyntaxNode, parameters: Parameter[], expected: Lazy, inner: Scope): Variable {
  const [signature, returns] = [bindParameters(parameters, expected), new Variable()];
  inner.returns = returns;
  inner.expectedResult = () => resultOf(expected());
  inner.file.setValueOfNode(node, () => functionOf({ ...signature(), returns: returns.value }));
  return returns;
}
