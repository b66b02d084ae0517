// The compiler macros of `<script setup>`.
import { type Expression, PROTOCOL, record } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { declareField, PROPS, visitProps } from "../typescript/components/props.ts";
import { descendantsOf, standIn } from "../typescript/components/stand-ins.ts";
import { argumentsOf, calleeText } from "../typescript/components/syntax.ts";
import { memberName } from "../typescript/nodes.ts";
import { lowerType } from "../typescript/types.ts";
import { lowerValue } from "../typescript/values.ts";

/** Props are fields of the constant that holds them, or else of the component. */
export function markMacros(root: SyntaxNode, component: ObjectDraft, scope: Scope): void {
  for (const call of descendantsOf(root, "call_expression")) {
    const name = calleeText(call);
    if (name === "defineProps") {
      standIn(call, (own) => {
        const props = visitDeclaredProps(call, own);
        component.member(PROPS).assign(props);
        return props;
      });
    } else if (name === "defineExpose") {
      const [exposed] = argumentsOf(call);
      component.member(PROTOCOL.rest).assign(() => lowerValue(exposed, scope));
    }
  }
}

function visitDeclaredProps(call: SyntaxNode, scope: Scope): Lazy {
  const type = call.field("type_arguments")?.first;
  if (type && type.type !== "object_type") {
    scope.visit(type);
    return () => lowerType(type, scope);
  }
  const props = type
    ? type.children.flatMap((prop) => visitTypedProp(prop, scope))
    : visitProps(argumentsOf(call)[0], scope);
  return () => record(props);
}

function visitTypedProp(prop: SyntaxNode, scope: Scope): [name: string, value: Expression][] {
  const [name, type] = [prop.field("name"), prop.field("type")];
  const field = name && declareField(prop, name, () => lowerType(type, scope), scope.owner, scope);
  scope.enter("block", field).visit(prop);
  return field ? [[memberName(name), field.expression]] : [];
}
