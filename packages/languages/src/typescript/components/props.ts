// The fields of a Vue component: its props as they are declared at run time, and its data.
import { type Expression, instanceOf, resultOf, UNKNOWN, union } from "@vital/model";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isCast, memberName, withoutCasts } from "../nodes.ts";
import { lowerType } from "../types.ts";
import { lowerValue } from "../values.ts";
import { camelCase } from "./component-names.ts";
import { propertyOf } from "./syntax.ts";

/** The member of a component that holds what its parents may set. */
export const PROPS = "<props>";

/** A field of `owner`, whatever scope it is written in. */
export function declareField(
  whole: SyntaxNode,
  name: SyntaxNode,
  value: Lazy,
  owner: ObjectDraft,
  scope: Scope,
): ObjectDraft {
  const field = scope.file.addObject(camelCase(memberName(name)), "field", owner, { whole, name });
  field.value.declare(value);
  return field;
}

/** Walks `["title"]` or `{ title: String }`, and gives each prop by its name. */
export function visitProps(list: SyntaxNode | undefined, scope: Scope): [name: string, value: Expression][] {
  if (list?.type !== "array" && list?.type !== "object") {
    scope.visit(list);
    return [];
  }
  return list.children.flatMap((prop) => {
    const [name, type] = [prop.type === "string" ? prop : prop.field("key"), prop.field("value")];
    const field = name && declareField(prop, name, () => lowerPropType(type, scope), scope.owner, scope);
    // Functions in a prop's options are lambdas.
    scope.enter("function", field).visit(prop);
    return field ? [[camelCase(memberName(name)), field.expression]] : [];
  });
}

function lowerPropType(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (node?.type === "object") {
    const type = node.children.find((option) => option.field("key")?.text === "type")?.field("value");
    return union([lowerPropType(type, scope), resultOf(lowerValue(propertyOf(node, "default"), scope))]);
  }
  if (node?.type === "array") return union(node.children.map((type) => lowerPropType(type, scope)));
  const cast = isCast(node) ? node?.children[1] : undefined;
  // `Object as PropType<User>` and `Object as () => User`
  if (cast?.type === "generic_type") return lowerType(cast.field("type_arguments")?.first, scope);
  if (cast) return resultOf(lowerType(cast, scope));
  const name = withoutCasts(node)?.text;
  return name === "Object" || name === "Function" ? UNKNOWN : instanceOf(lowerValue(node, scope));
}
