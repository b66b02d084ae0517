// Methods that a project adds to a library's classes. What is called on a library's value may be one of them.
import { type Expression, functionsOf, imported, member, UNKNOWN } from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import { gathered } from "../facts/includers.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { CORE_CLASSES } from "./built-ins.ts";
import { isConstant } from "./constants.ts";
import { namespaces } from "./namespaces.ts";

const PATCHES = gathered("patches");
const REOPENS = /^(refine|(class|module|instance)_(eval|exec))$/;

/** As in `class String`, `def Time.today`, `class << Time` and `Time.class_eval do`. */
function isPatch(method: SyntaxNode, scope: Scope): boolean {
  if (CORE_CLASSES.has(scope.enclosingClass?.qualifiedName ?? "") || isConstant(method.field("object"))) return true;
  const holder = (method.parent?.type === "argument_list" ? method.parent.parent : method)?.parent?.parent;
  if (holder?.type === "singleton_class") return holder.field("value")?.type !== "self";
  return REOPENS.test(holder?.parent?.field("method")?.text ?? "");
}

export function shareIfPatch(name: string, method: SyntaxNode, scope: Scope): void {
  if (isPatch(method, scope)) namespaces.share(PATCHES, name, scope.file).declare(() => gives(UNKNOWN));
}

/** A function that is no object, if a patch has this name. So the call is unresolved, and not taken for a library's. */
export const patchOf = (receiver: Expression, name: string): Expression =>
  receiver === UNKNOWN ? UNKNOWN : functionsOf(member(imported(PATCHES), name));
