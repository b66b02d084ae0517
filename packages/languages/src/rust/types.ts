import { builtIn, type Expression, functionOf, instanceOf, tuple, typeVariable, UNKNOWN, union } from "@vital/model";
import { asAnyChild, asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { POINTERS, vectorOf } from "./built-ins.ts";
import { type KeyOf, lowerSegments, segmentsOf, typeKey } from "./paths.ts";

const POINTER_NAMES: ReadonlySet<string> = new Set(POINTERS.split(" "));

export function lowerPath(node: SyntaxNode | undefined, keyOf: KeyOf, scope: Scope): Expression {
  if (node?.type.startsWith("generic_")) return lowerPath(node.first, keyOf, scope);
  return node ? lowerSegments(segmentsOf(node), keyOf, scope, lowerType) : UNKNOWN;
}

export const typeArgumentsIn = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.field("type_arguments")?.children.filter(({ type }) => type !== "lifetime") ?? [];

/** An instance of a type. References and pointers are what they point to. */
export const lowerType: Lowerer = lowerer({
  primitive_type: (node) => builtIn(node.text),
  reference_type: asField("type"),
  pointer_type: asField("type"),
  higher_ranked_trait_bound: asField("type"),
  type_binding: asField("type"),
  qualified_type: asField("type"),
  abstract_type: asField("trait"),
  dynamic_type: asField("trait"),
  bracketed_type: asFirstChild,
  bounded_type: asAnyChild,
  trait_bounds: asAnyChild,
  array_type: (node, scope) => vectorOf(lowerType(node.field("element"), scope)),
  tuple_type: ({ children }, scope) =>
    children.length === 1 ? lowerType(children[0], scope) : tuple(children.map((item) => lowerType(item, scope))),
  parameter: asField("type"),
  function_type(node, scope): Expression {
    const parameters = node.field("parameters")?.children.map((part) => lowerType(part, scope)) ?? [];
    return functionOf({ parameters, returns: lowerType(node.field("return_type"), scope) });
  },
  generic_type: lowerGeneric,
  generic_type_with_turbofish: lowerGeneric,
  type_identifier: (node, scope) => instanceOf(lowerPath(node, typeKey, scope)),
  scoped_type_identifier: (node, scope) => instanceOf(lowerPath(node, typeKey, scope)),
});

function lowerGeneric(node: SyntaxNode, scope: Scope): Expression {
  const typeArguments = typeArgumentsIn(node).map((argument) => lowerType(argument, scope));
  const [type, name] = [lowerPath(node, typeKey, scope), segmentsOf(node.first).at(-1)?.text ?? ""];
  const isPointer = POINTER_NAMES.has(name) && type[0] !== "declared" && !node.parent?.type.startsWith("scoped_");
  return isPointer ? (typeArguments[0] ?? UNKNOWN) : instanceOf(type, typeArguments);
}

/** Gives the type variables, in order. `nameOf` may give one another name than it is written with. */
export function bindTypeParameters(
  node: SyntaxNode,
  scope: Scope,
  nameOf?: (name: string, index: number) => string,
): Lazy[] {
  const predicates = node.child("where_clause")?.children ?? [];
  const parameters = node.field("type_parameters")?.children.filter(({ type }) => type !== "lifetime_parameter") ?? [];
  const variables = parameters.map((parameter, index) => {
    const name = parameter.field("name")?.text ?? "";
    const holders = [parameter, ...predicates.filter((predicate) => predicate.field("left")?.text === name)];
    const bounds = holders.flatMap((holder) => holder.field("bounds")?.children ?? []);
    const callable = nameOf ? undefined : bounds.find(({ type }) => type === "function_type");
    const variable = scope.bind(name);
    // A callback's bound says more as its type, since arguments are matched against that.
    variable.declare(() =>
      callable
        ? lowerType(callable, scope)
        : typeVariable(nameOf?.(name, index) ?? name, union(bounds.map((bound) => lowerType(bound, scope)))),
    );
    scope.visit(parameter.field("bounds"));
    return () => (callable ? typeVariable(name) : variable.value);
  });
  for (const predicate of predicates) scope.visit(predicate.field("bounds"));
  return variables;
}
