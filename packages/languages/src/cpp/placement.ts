// Which variable holds a declaration, and what it is called.
import { getOrCreate, type ObjectKind, overloads } from "@vital/model";
import type { FileDraft, Site } from "../facts/file-draft.ts";
import { isCapitalised } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { firstOnly, nameOf, qualifiedNameAround, qualify, segmentsOf } from "./names.ts";
import { lowerOwner } from "./types.ts";

export const CPP = "cpp";

/** Set by the root: which of the two languages a file is in. */
export const isCpp = ({ namespace }: FileDraft): boolean => namespace === CPP;

export const isMember = ({ outsideBlocks }: Scope): boolean => outsideBlocks.kind === "class";

export const isInFunction = ({ outsideBlocks }: Scope): boolean => outsideBlocks.kind === "function";

export function variableFor(key: string, scope: Scope): Variable {
  const combine = isCpp(scope.file) && /\(\)$|^<c/.test(key) ? overloads : firstOnly;
  if (isMember(scope)) return scope.outsideBlocks.owner.member(key, combine);
  if (isInFunction(scope)) return getOrCreate(scope.variables, key, () => new Variable(combine));
  return scope.file.exported(qualify(qualifiedNameAround(scope), key), combine);
}

/** A declaration with its `template` lines. */
export function wholeOf(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  return parent && /^(template_declaration|friend_declaration)$/.test(parent.type) ? wholeOf(parent) : node;
}

/** For `void Table::open() {}`: the scope in which the table's members are seen. */
export function enterQualifier(name: SyntaxNode | undefined, scope: Scope): Scope {
  const qualifier = segmentsOf(name).slice(0, -1);
  return qualifier.reduce((outer, segment, index) => {
    const inner = outer.enter("block");
    inner.qualifiedName = segment ? qualify(qualifiedNameAround(outer), nameOf(segment)) : "";
    if (segment) inner.receiver = once(() => lowerOwner(qualifier.slice(0, index + 1), scope));
    return inner;
  }, scope);
}

/** What is defined outside its class is named after that, and joins its region. */
export function declareAt(
  name: SyntaxNode,
  kind: ObjectKind,
  site: Omit<Site, "name">,
  slot: Variable,
  scope: Scope,
): ObjectDraft {
  const segments = segmentsOf(name);
  const names = segments.map(nameOf).filter(Boolean);
  // By custom, a class has a capital if anything before it has none.
  const own = names.slice(Math.max(0, names.slice(0, -1).findIndex(isCapitalised)));
  const object = scope.declare(own.join("."), kind, { ...site, name: segments.at(-1) ?? name }, slot);
  if (own.length > 1 && scope.owner === scope.file.module) object.sharedRegion = { type: own[0] ?? "" };
  return object;
}
