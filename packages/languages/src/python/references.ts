import { type Expression, firstOf, member, resultOf, superOf } from "@vital/model";
import { isCapitalised } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { once } from "../facts/variable.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { keywordsOf, lastNameOf } from "./arguments.ts";
import { writeFields } from "./fields.ts";
import { frameworkResult, showCall } from "./frameworks/index.ts";
import { isGlobal } from "./outer-names.ts";
import { DOTTED_NAME, lowerDottedName } from "./types.ts";
import { calleeOf, lowerValue } from "./values.ts";

/** What holds a class, though it is not named like one. */
const CLASS_HOLDERS: ReadonlySet<string> = new Set(["cls", "type(self)", "__class__", "model"]);

const CLASS_NAME = /^_*\p{Lu}.*\p{Ll}/u;

export const isWritten: WriteTest = writeTest({
  assignments: "assignment augmented_assignment for_statement for_in_clause as_pattern_target delete_statement",
  patterns: "pattern_list tuple_pattern list_pattern list_splat_pattern expression_list",
});

export const referenceVisitors: Visitors = {
  identifier: (node, scope) =>
    scope.use(node, () => lowerValue(node, scope), isGlobal(node, scope) ? isWritten(node) : undefined),
  attribute(node, scope): void {
    scope.use(node, () => withHiddenField(lowerValue(node, scope), scope));
    scope.visit(node.first);
  },
  dotted_name: (node, scope) => scope.use(node, () => lowerDottedName(node.text, scope)),
  keyword_argument: (node, scope) => scope.visit(node.field("value")),
  call(node, scope): void {
    const callee = calleeOf(node);
    const name = callee?.type === "identifier" ? callee : callee?.field("attribute");
    const owner = callee?.field("object");
    const isSuper = owner !== undefined && skipsOverrides(node, owner, scope);
    const lower = (): Expression => ownClassOr(lowerValue(callee, scope));
    if (callee?.type === "call" && callee.text === "type(self)") scope.call(callee, false, lower);
    if (name) {
      scope.call(name, name !== callee, lower, { isSuper });
      showCall(name.text, { node, owner, scope, lower: lowerValue });
    }
    if (node.last?.child("keyword_argument")) writeKeywords(node, name?.text ?? callee?.text ?? "", scope);
    scope.visit(name ? owner : callee);
    if (callee !== node.first) scope.visitChildren(node.first, callee);
    scope.visit(node.field("arguments"));
  },
  string(node, scope): void {
    if (!isForwardReference(node)) return scope.visitChildren(node);
    for (const name of node.child("string_content")?.text.match(DOTTED_NAME) ?? []) {
      scope.refer("type", () => lowerDottedName(name, scope));
    }
  },
};

/** `super().save()` and `Base.save(self)` do. A name in capitals is more often an instance's. */
function skipsOverrides(call: SyntaxNode, owner: SyntaxNode, scope: Scope): boolean {
  if (owner.type === "call") return owner.first?.text === "super" && !scope.find("super");
  const first = call.last?.first;
  return first?.type === "identifier" && first.text === "self" && CLASS_NAME.test(lastNameOf(owner));
}

/** Calling `cls` or `type(self)` constructs the class around the call, or a subclass. */
function ownClassOr(callee: Expression): Expression {
  const isClass = callee[0] === "instance" && callee[1][0] === "external" && callee[1][1] === "type";
  const instance = isClass ? callee[2][0] : undefined;
  return instance?.[0] === "self" ? instance[1] : callee;
}

/** What a class assigns through `self` hides the field of its base, which is the object that is used. */
function withHiddenField(value: Expression, scope: Scope): Expression {
  const type = value[0] === "member" && value[1][0] === "self" ? scope.enclosingClass : undefined;
  if (!type || value[0] !== "member" || type.owner.extends.length === 0) return value;
  const isOnlyAssigned = type.variables.has(value[2]) && !type.objectNamed(value[2]);
  return isOnlyAssigned ? firstOf([member(superOf(type.owner.expression), value[2]), value]) : value;
}

/** A constructor's keywords are writes to the fields that they name. */
function writeKeywords(node: SyntaxNode, name: string, scope: Scope): void {
  if (!isCapitalised(name) && !CLASS_HOLDERS.has(name)) return;
  const call = { node, owner: undefined, scope, lower: lowerValue };
  const instance = once(() => frameworkResult(name, call, resultOf(lowerValue(calleeOf(node), scope))));
  writeFields(keywordsOf(node), instance, scope);
}

/** A string in an annotation, other than the values of `Literal[…]` and the notes of `Annotated[…]`. */
function isForwardReference({ parent }: SyntaxNode): boolean {
  for (let node = parent; node; node = node.parent) {
    if (node.type === "subscript" || node.type === "generic_type") {
      if (/(Literal|Annotated)$/.test(node.first?.text ?? "")) return false;
    } else if (node.type === "type" && node.role) return true;
    else if (!["type", "type_parameter", "union_type", "binary_operator", "list"].includes(node.type)) return false;
  }
  return false;
}
