// What JSDoc comments say of a function.
import { type Expression, parameterOf, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { docOf, hasDocs, inlineType } from "./doc-comments.ts";

interface DocSignature {
  typeParameters: Lazy[];
  parameter(node: SyntaxNode, index: number): Expression;
  returns: Lazy;
}

/** Also binds the function's type variables and its `this`. */
export function bindDocSignature(node: SyntaxNode, scope: Scope): DocSignature | undefined {
  if (!hasDocs(scope.file)) return undefined;
  const doc = docOf(node, scope);
  if (!doc) return { typeParameters: [], parameter: (parameter) => inlineType(parameter, scope), returns: unknown };
  const typeParameters = doc.bindTemplates();
  const [tags, whole, returns] = [doc.parameters(), doc.type("type"), doc.type("returns")];
  for (const type of doc.types("this")) scope.bind("this").declare(type);
  return {
    typeParameters,
    parameter(parameter, index): Expression {
      const name = nameOf(parameter);
      // A pattern has no name, so its tag is the one in its position.
      const tag = name === undefined ? tags[index] : tags.find((other) => other.name === name);
      return union([tag?.type() ?? UNKNOWN, parameterOf(whole(), index), inlineType(parameter, scope)]);
    },
    returns,
  };
}

function nameOf(parameter: SyntaxNode): string | undefined {
  const pattern = parameter.field("pattern") ?? parameter.field("left") ?? parameter;
  const name = pattern.type === "rest_pattern" ? pattern.first : pattern;
  return name?.type === "identifier" ? name.text : undefined;
}
