// Members that a macro generates, and calls that a symbol stands for.
import { type Expression, type ObjectKind, UNKNOWN } from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { withSelf } from "../constants.ts";
import { attributeKey } from "../keys.ts";
import { ownMethod } from "../look-ups.ts";
import { declareMember, lacks } from "../members.ts";
import { argumentsOf, type Word } from "../syntax.ts";

/** The first name that a call declares has all its lines. It takes only the keys that the class has left free. */
export function generate(word: Word, kind: ObjectKind, keys: string[], call: SyntaxNode, scope: Scope): ObjectDraft {
  const first = argumentsOf(call)[0];
  const isFirst = first !== undefined && first.start === word.start;
  const site = { whole: isFirst ? call : word.node, name: word.node };
  const free = keys.filter((key) => lacks(key, scope));
  return declareMember(word.text, kind, free, site, scope);
}

export const accessorKeys = (name: string): string[] => [name, `${name}=`, attributeKey(`@${name}`)];

export function generateField(
  word: Word,
  keys: string[],
  call: SyntaxNode,
  scope: Scope,
  holds: Lazy = () => UNKNOWN,
): ObjectDraft {
  const field = generate(word, "field", keys, call, scope);
  field.value.declare(() => gives(holds()));
  return field;
}

export const instanceMethod = (name: string, scope: Scope): Expression =>
  ownMethod(name, withSelf("instance", scope), { side: "instance" });

/** For a symbol that names a method, which is then called on an instance of the enclosing class. */
export function callOnInstance(word: Word, scope: Scope): void {
  scope.call(word, true, () => instanceMethod(word.text, scope));
}

/** For a call that is made only if there is such a method. It is never unresolved. */
export function callIfDefined({ start }: Pick<Word, "start">, callee: Lazy, scope: Scope): void {
  scope.call({ start, text: "" }, false, callee);
}
