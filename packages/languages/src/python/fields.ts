// A class's fields, and the keywords that name them.
import { type Expression, member } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lastNameOf, stringOf } from "./arguments.ts";

export interface Field {
  name: string;
  object: ObjectDraft;
  annotation: SyntaxNode | undefined;
  value: SyntaxNode | undefined;
  /** The last name of what its value calls; empty, if that is no call. */
  maker: string;
}

/** Only fields have such a member, so a keyword never leads to a method of its name. */
const keywordKey = (name: string): string => `<${name}=>`;

/** The assignments to a name that stand directly in a block. */
function assignmentsIn(block: SyntaxNode | undefined): SyntaxNode[] {
  const isAssignment = (node: SyntaxNode | undefined): node is SyntaxNode =>
    node?.type === "assignment" && node.first?.type === "identifier";
  return block?.children.map(({ first }) => first).filter(isAssignment) ?? [];
}

export const assignedIn = (block: SyntaxNode | undefined, name: string): SyntaxNode | undefined =>
  assignmentsIn(block)
    .findLast(({ first }) => first?.text === name)
    ?.field("right");

/** Takes the scope of a class whose body has been walked. */
export function fieldsOf(node: SyntaxNode, body: Scope): Field[] {
  return assignmentsIn(node.field("body")).flatMap((assignment) => {
    const [name, value] = [assignment.first?.text ?? "", assignment.field("right")];
    const object = body.objectNamed(name);
    const maker = value?.type === "call" ? lastNameOf(value) : "";
    return object?.kind === "field" ? { name, object, annotation: assignment.field("type"), value, maker } : [];
  });
}

/** Lets a keyword name a field. */
export function addKeyword({ name, object }: Field, keyword = name): void {
  const variable = object.parent?.member(keywordKey(keyword));
  if (!variable?.isDeclared) variable?.declare(() => object.expression);
}

export const fieldByKeyword = (instance: Expression, keyword: string): Expression =>
  member(instance, keywordKey(keyword));

/** Records a write to the field that each of these keyword arguments or strings names. */
export function writeFields(names: readonly SyntaxNode[], instance: Lazy, scope: Scope): void {
  for (const node of names) {
    const isKeyword = node.type === "keyword_argument";
    const name = isKeyword ? node.first?.text : stringOf(node);
    if (name) scope.use((isKeyword && node.first) || node, () => fieldByKeyword(instance(), name), true);
  }
}
