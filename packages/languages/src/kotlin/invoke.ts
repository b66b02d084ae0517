// `operator fun invoke`, which lets an instance, an object or a class's name be called.
import { overloads, PROTOCOL } from "@vital/model";
import { methodKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nameOf } from "./imports.ts";
import { hasModifier, variableFor } from "./placement.ts";

const CLOSED = ["abstract", "sealed", "enum"];

/** For a member `invoke`. `body` is the scope of its class. */
export function addInvoke(node: SyntaxNode, method: ObjectDraft, body: Scope): void {
  body.owner.member(PROTOCOL.call, overloads).declare(() => method.expression);
  const holder = node.parent?.parent;
  const isCompanion = holder?.type === "companion_object";
  if (!isCompanion && holder?.type !== "object_declaration") return;
  // A class's scope is inside that of its header, which is inside the one that declares it.
  const [named, inside] = isCompanion ? [holder.parent?.parent, body.parent?.parent] : [holder, body];
  const [header, outside] = [inside?.parent, inside?.parent?.parent];
  if (!named || !header || !outside) return;

  const key = methodKey(nameOf(named.field("name")));
  const slot = variableFor(key, named, outside);
  const canBeMade = isCompanion && !named.has("interface") && !CLOSED.some((word) => hasModifier(named, word));
  const primary = named.child("primary_constructor");
  const isHidden = primary !== undefined && hasModifier(primary, "private");
  // A constructor comes first, and hides an `invoke` that has the same parameters.
  if (canBeMade && !isHidden && !slot.isDeclared) slot.declare(() => header.owner.expression);
  slot.declare(() => method.expression);
  if (canBeMade && isHidden && !header.variables.has(key))
    header.bind(key).declare(() => overloads([header.owner.expression, slot.value]));
}
