import { builtIn, type Expression, functionOf, instanceOf, tuple, typeVariable, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { POINTERS, vectorOf } from "./built-ins.ts";
import { type KeyOf, lowerSegments, segmentsOf, typeKey } from "./paths.ts";

const POINTER_NAMES: ReadonlySet<string> = new Set(POINTERS.split(" "));

export function lowerPath(node: SyntaxNode | undefined, keyOf: KeyOf, scope: Scope): Expression {
  if (node?.type.startsWith("generic_")) return lowerPath(node.first, keyOf, scope);
  return node ? lowerSegments(segmentsOf(node), keyOf, scope, (type) => lowerType(type, scope)) : UNKNOWN;
}

export const typeArgumentsIn = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.field("type_arguments")?.children.filter(({ type }) => type !== "lifetime") ?? [];

/** An instance of a type. References and pointers are what they point to. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerType(part, scope);
  switch (node?.type) {
    case "primitive_type":
      return builtIn(node.text);
    case "reference_type":
    case "pointer_type":
    case "higher_ranked_trait_bound":
    case "type_binding":
      return lower(node.field("type"));
    case "abstract_type":
    case "dynamic_type":
      return lower(node.field("trait"));
    case "bracketed_type":
      return lower(node.first);
    case "qualified_type":
      return lower(node.field("type"));
    case "bounded_type":
    case "trait_bounds":
      return union(node.children.map(lower));
    case "array_type":
      return vectorOf(lower(node.field("element")));
    case "tuple_type":
      return node.children.length === 1 ? lower(node.first) : tuple(node.children.map(lower));
    case "function_type": {
      const parameters = node
        .field("parameters")
        ?.children.map((part) => lower(part.type === "parameter" ? part.field("type") : part));
      return functionOf({ parameters: parameters ?? [], returns: lower(node.field("return_type")) });
    }
    case "generic_type":
    case "generic_type_with_turbofish": {
      const [typeArguments, name] = [typeArgumentsIn(node).map(lower), segmentsOf(node.first).at(-1)?.text ?? ""];
      const type = lowerPath(node, typeKey, scope);
      const isPointer = POINTER_NAMES.has(name) && type[0] !== "declared" && !node.parent?.type.startsWith("scoped_");
      return isPointer ? (typeArguments[0] ?? UNKNOWN) : instanceOf(type, typeArguments);
    }
    case "type_identifier":
    case "scoped_type_identifier":
      return instanceOf(lowerPath(node, typeKey, scope));
    default:
      return UNKNOWN;
  }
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
