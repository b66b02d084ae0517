// The attributes that make a function a route's handler. The grammar leaves what they are given as tokens.
import { UNKNOWN } from "@vital/model";
import type { WrittenCall } from "../../formulas/syntax.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { tokensOf } from "../macros/tokens.ts";
import { argumentsIn } from "./macros.ts";

const OF_ROUTE = /^#\[\s*(?:(?:\w+::)?(get|post|put|patch|delete|head|options|route)|utoipa::(path))\s*\(/;

/** It is called `#NAME`, since a macro may be in scope with no import. */
export function asAttribute(node: SyntaxNode): WrittenCall | undefined {
  const [, verb, name = verb] = OF_ROUTE.exec(node.text) ?? [];
  const decorates = node.parent?.type === "function_item" ? node.parent.field("name") : undefined;
  if (!name || !decorates) return undefined;
  const given = argumentsIn(node, tokensOf(node.text, node.start)[1]?.inside.at(-1)?.inside ?? []);
  return {
    callee: node,
    name: `#${name}`,
    values: given.flatMap(({ name: key, value }) => (key ? [] : value)),
    named: given.flatMap(({ name: key, value }) => (key ? [[key, value] as const] : [])),
    lower: () => UNKNOWN,
    isDecorator: true,
    decorates,
  };
}

export const isRouteAttribute = ({ text }: SyntaxNode): boolean => OF_ROUTE.test(text);
