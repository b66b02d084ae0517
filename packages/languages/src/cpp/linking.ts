// How a prototype finds its definition: by qualified name, and in C++ by parameter types too.
import { type Expression, firstOf, freeName, getOrCreate, member, overloads } from "@vital/model";
import { mapPer } from "../facts/caches.ts";
import type { FileDraft } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { linked, SHARED } from "./modules.ts";
import { firstOnly, nameOf as nameOfSegment, namespacesIn, qualifiedNameAround, qualify, segmentsOf } from "./names.ts";
import { isCpp } from "./placement.ts";
import { lowerOwner } from "./types.ts";

export interface Link {
  name: string;
  /** Of its parameters, as written. Nothing for a variable. */
  types?: string[];
  /** Where it belongs: for `Table::open`, inside the table. */
  scope: Scope;
}

/** The signatures that a file has declared, by qualified name. */
const signaturesIn = mapPer<FileDraft, Set<string>>();

/** A prototype and its definition may spell a type differently. */
const signatureOf = ({ types = [], scope }: Link): string =>
  isCpp(scope.file)
    ? `(${types.map((type) => type.replace(/\/\*.*?\*\/|\b(const|volatile|struct|class|enum|typename)\b|\w*::|\s/g, "")).join()})`
    : "";

const nameOf = ({ name, scope }: Link): string => qualify(qualifiedNameAround(scope), name);

export function isFirstWithSignature(link: Link): boolean {
  const holder = `${link.scope.outsideBlocks.owner.key} ${nameOf(link)}`;
  const signatures = getOrCreate(signaturesIn(link.scope.file), holder, () => new Set());
  return signatures.size < signatures.add(signatureOf(link)).size;
}

export function hasInternalLinkage(node: SyntaxNode): boolean {
  if (node.childrenOfType("storage_class_specifier").some(({ text }) => text === "static")) return true;
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "namespace_definition" && !outer.field("name")) return true;
  }
  return false;
}

export function shareDefinition(object: ObjectDraft, link: Link): void {
  const { file, chain } = link.scope;
  // After `using namespace db`, `Table::open` may be `db::Table::open`.
  const used =
    object.kind === "function"
      ? []
      : chain.flatMap((outer) => [...namespacesIn(outer).values()]).filter((name) => name !== "std");
  for (const name of ["", ...used].map((prefix) => qualify(prefix, nameOf(link)))) {
    file.shared(SHARED.definition(name)).declare(() => object.expression);
    if (link.types && isCpp(file))
      file.shared(SHARED.definition(name + signatureOf(link)), firstOnly).declare(() => object.expression);
  }
}

export function linkPrototype(prototype: ObjectDraft, link: Link): void {
  const holder = `${link.scope.outsideBlocks.owner.key} ${nameOf(link)}`;
  const combine = link.types && isCpp(link.scope.file) ? overloads : firstOnly;
  if (prototype.parent === link.scope.file.module)
    link.scope.file.exported(prototypeKey(nameOf(link)), combine).declare(() => prototype.expression);
  prototype.definedAs = (): Expression => {
    const isOverloaded = (signaturesIn(link.scope.file).get(holder)?.size ?? 0) > 1;
    const exact = link.types && isCpp(link.scope.file) ? [linked(nameOf(link) + signatureOf(link))] : [];
    return firstOf([...exact, ...(isOverloaded ? [] : [linked(nameOf(link))])]);
  };
}

/** What a definition may be the body of. */
export function prototypesFor(name: SyntaxNode, key: string, scope: Scope): Expression {
  const qualifier = segmentsOf(name).slice(0, -1);
  if (qualifier.length > 0) return member(lowerOwner(qualifier, scope), key);
  return freeName(prototypeKey(qualify(qualifiedNameAround(scope), nameOfSegment(name))));
}

/** A file's own definition hides a prototype of that name, so each is also exported under this. */
const prototypeKey = (name: string): string => `prototype ${name}`;
