import { instanceOf, overloads, PROTOCOL, union } from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { addGenerated, type Field, storing, writtenIn } from "./generated.ts";
import { arrayOf, lowerType } from "./types.ts";

const nameOf = (parameter: SyntaxNode): SyntaxNode | undefined =>
  (parameter.child("variable_declarator") ?? parameter).field("name");

const namesOf = (holder: SyntaxNode): string =>
  holder
    .field("parameters")
    ?.children.map((each) => nameOf(each)?.text)
    .join() ?? "";

/** Call it once the record's own members are declared. `body` is their scope. */
export function addComponents(record: SyntaxNode, body: Scope): void {
  const { owner } = body;
  const components = record.field("parameters")?.children.flatMap((node) => addComponent(node, body) ?? []) ?? [];
  writtenIn(owner).fields.push(...components);
  for (const [index, { object }] of components.entries()) owner.member(String(index)).declare(() => object.expression);
  // The canonical constructor has the components' names, or lists none.
  const isWritten = record
    .field("body")
    ?.children.some(
      (node) =>
        node.type === "compact_constructor_declaration" ||
        (node.type === "constructor_declaration" && namesOf(node) === namesOf(record)),
    );
  if (!isWritten)
    owner.member(PROTOCOL.construct, overloads).declare(() => storing(components, instanceOf(owner.expression)));
}

/** A component is a field, and stands for the accessor that the record does not write. */
function addComponent(declaration: SyntaxNode, body: Scope): Field | undefined {
  const name = nameOf(declaration);
  if (!name) return undefined;
  const object = body.declare(
    name.text,
    "field",
    { whole: declaration, name },
    body.owner.member(variableKey(name.text)),
  );
  const isSpread = declaration.type === "spread_parameter";
  const written = isSpread ? declaration.children.at(-2) : declaration.field("type");
  const type = once(() => (isSpread ? arrayOf(lowerType(written, body)) : lowerType(written, body)));
  object.value.declare(() => union([type(), gives(type())]));
  addGenerated(methodKey(name.text), 0, body, () => object.expression);
  body.enter("block", object).visitAll(declaration.child("modifiers"), written);
  return { name: name.text, object, type, declaration, isStatic: false, isFinal: true, hasValue: false };
}
