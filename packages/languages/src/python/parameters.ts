import { builtIn, type Expression, parameterOf, type Signature, UNKNOWN } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerType } from "./types.ts";
import { lowerValue } from "./values.ts";

interface Context {
  /** What the first parameter of a method is. */
  receiver?: Expression;
  /** The type that a lambda is expected to have. */
  expected?: Lazy;
}

/** Binds a function's parameters in its body, and gives their part of its signature. */
export function bindParameters(
  list: SyntaxNode | undefined,
  header: Scope,
  body: Scope,
  { receiver, expected }: Context,
): () => Omit<Signature, "returns"> {
  const types: Lazy[] = [];
  let optional = 0;
  let isVariadic: true | undefined;
  for (const [index, parameter] of list?.children.entries() ?? []) {
    const isWrapper = parameter.type.endsWith("_parameter");
    const pattern = isWrapper ? parameter.first : parameter;
    const [annotation, initial] = [parameter.field("type"), parameter.field("value")];
    const type: Lazy = () => lowerType(annotation, header);
    if (isWrapper) header.visitChildren(parameter, pattern);
    if (!pattern || pattern.type.endsWith("separator")) continue;

    const isSplat = pattern.type.includes("splat");
    const variable = body.bind((isSplat ? pattern.first : pattern)?.text ?? "");
    if (index === 0 && receiver && !isSplat) {
      variable.assign(() => receiver);
      continue;
    }
    if (isSplat) variable.declare(() => gathered(pattern, type()));
    else if (annotation) variable.declare(type);
    else variable.assign(() => (expected ? parameterOf(expected(), index) : lowerValue(initial, header)));
    types.push(type);
    if (isSplat) isVariadic = true;
    if (isSplat || initial) optional++;
  }
  return () => ({ parameters: types.map((type) => type()), optional: optional || undefined, isVariadic });
}

const gathered = (splat: SyntaxNode, type: Expression): Expression =>
  splat.type === "list_splat_pattern" ? builtIn("tuple", type) : builtIn("dict", UNKNOWN, type);
