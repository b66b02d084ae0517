// The members of traits and `impl` blocks.
import {
  type Expression,
  getOrCreate,
  instanceOf,
  member,
  type ObjectKind,
  overloads,
  PROTOCOL,
  record,
  type SharedRegion,
  union,
  withoutTypeArguments,
} from "@vital/model";
import { squeezed } from "@vital/text";
import { mapPer } from "../facts/caches.ts";
import { positional } from "../facts/names.ts";
import { entriesOf, type ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type Combiner, type Lazy, once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitFunction } from "./functions.ts";
import { itemSite, TARGET, TRAITS, visitAlias, visitConstant } from "./items.ts";
import { SHARED } from "./modules.ts";
import { nameOf, segmentsOf, typeKey, valueKey } from "./paths.ts";
import { regionOf } from "./regions.ts";
import { bindTypeParameters, lowerPath, lowerType, typeArgumentsIn } from "./types.ts";

const MEMBERS: Readonly<Record<string, [kind: ObjectKind, visit: typeof visitFunction]>> = {
  function_item: ["method", visitFunction],
  function_signature_item: ["method", visitFunction],
  const_item: ["constant", visitConstant],
  type_item: ["type", visitAlias],
  associated_type: ["type", visitAlias],
};

/** What a standard trait's associated type makes of the type that implements it. */
const PROTOCOLS: ReadonlyMap<string, string> = new Map([
  ["Deref Target", TARGET],
  ["Iterator Item", PROTOCOL.element],
  ["IntoIterator Item", PROTOCOL.element],
  ["Index Output", PROTOCOL.item],
  ["Future Output", PROTOCOL.awaited],
]);

/** A type may implement `From` many times, and a call's argument says which is meant. */
const asChoice: Combiner = (options) => (options.length > 1 ? overloads(options) : union(options));

/** Where an `impl` puts its members. */
interface ImplTarget {
  /** The type, if this file declares it. */
  holder?: ObjectDraft;
  name: string;
  region?: SharedRegion;
  member(key: string, combine?: Combiner): Variable;
}

export const implVisitors: Visitors = {
  impl_item: visitImpl,
  declaration_list(node, scope): void {
    const { owner } = scope;
    // Otherwise it is an `extern` block.
    if (scope.kind !== "class") return scope.visitChildren(node);
    const target: ImplTarget = { holder: owner, name: owner.name, member: (key) => owner.member(key) };
    for (const item of node.children) addMember(item, target, scope, true);
  },
};

function withoutPointer(type: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = /^(reference|pointer|dynamic)_type$/.test(type?.type ?? "") ? type?.last : undefined;
  return inner ? withoutPointer(inner) : type;
}

const pathOf = (type: SyntaxNode): SyntaxNode => (type.type === "generic_type" && type.first) || type;

function visitImpl(node: SyntaxNode, scope: Scope): void {
  const [type, trait, inner] = [withoutPointer(node.field("type")), node.field("trait"), scope.enter("block")];
  if (!type) return;
  const typeArguments = typeArgumentsIn(type).map(({ text }) => text);
  bindTypeParameters(node, inner, (name) =>
    typeArguments.includes(name) ? positional(typeArguments.indexOf(name)) : name,
  );
  const self = once(() => lowerType(type, inner));
  inner.bind("Self").declare(self);
  const target = targetOf(pathOf(type), self, inner);
  const items = node.field("body")?.children ?? [];
  if (trait && !node.has("!")) addTrait(trait, items, target, inner);
  for (const item of items) {
    const object = addMember(item, target, inner, !trait);
    if (!object) continue;
    object.modifier = "static";
    if (trait) object.replaces = () => member(lowerPath(trait, typeKey, inner), keyOf(item));
    if (!target.holder) inner.enter("block", object).refer("type", () => withoutTypeArguments(self()));
  }
  for (const part of [trait, type]) inner.enter("block", target.holder).visit(part);
}

/** By type, since several blocks may add to one. */
const addedMembersIn = mapPer<Scope, Map<string, Variable>>();

function targetOf(path: SyntaxNode, self: Lazy, inner: Scope): ImplTarget {
  const names = segmentsOf(path).map((segment) => squeezed(segment?.text ?? ""));
  const [name = "", scope] = [names.at(-1), inner.parent ?? inner];
  const isVariable = inner.variables.has(name);
  const holder =
    names.length === 1 && !isVariable ? scope.chain.map((outer) => outer.objectNamed(name)).find(Boolean) : undefined;
  if (holder)
    return { holder, name, member: (key, combine) => holder.member(key === TARGET ? PROTOCOL.rest : key, combine) };

  const members = getOrCreate(addedMembersIn(scope), path.text, () => {
    const added = new Map<string, Variable>();
    const part = (): Expression => record([...entriesOf(added), [PROTOCOL.partOf, self()]]);
    if (!isVariable && path.type.endsWith("identifier")) scope.file.shared(SHARED.impl(name)).declare(part);
    return added;
  });
  return {
    name,
    region: regionOf(names, scope),
    member: (key, combine) => getOrCreate(members, key, () => new Variable(combine)),
  };
}

function addTrait(trait: SyntaxNode, items: readonly SyntaxNode[], target: ImplTarget, scope: Scope): void {
  const name = segmentsOf(pathOf(trait)).at(-1)?.text;
  let implemented: Lazy = () => lowerType(trait, scope);
  for (const item of items) {
    const protocol = PROTOCOLS.get(`${name} ${item.field("name")?.text}`);
    if (!protocol) continue;
    const associated: Lazy = () => lowerType(item.field("type"), scope);
    target.member(protocol).declare(associated);
    if (protocol === PROTOCOL.element) implemented = () => instanceOf(lowerPath(trait, typeKey, scope), [associated()]);
  }
  if (target.holder) target.holder.implements.unshift(implemented);
  else target.member(TRAITS).declare(implemented);
}

const keyOf = (item: SyntaxNode): string =>
  (MEMBERS[item.type]?.[0] === "type" ? typeKey : valueKey)(nameOf(item.field("name") ?? item));

/** A type's own method hides a trait's of the same name. */
function addMember(item: SyntaxNode, target: ImplTarget, scope: Scope, isOwn: boolean): ObjectDraft | undefined {
  const [name, [kind, visit] = []] = [item.field("name"), MEMBERS[item.type]];
  if (!name || !kind || !visit) {
    scope.visit(item);
    return undefined;
  }
  const { holder, region } = target;
  const ownName = holder ? nameOf(name) : `${target.name}.${nameOf(name)}`;
  const object = scope.file.addObject(ownName, kind, holder ?? scope.owner, itemSite(item, name));
  object.sharedRegion = region;
  target
    .member(keyOf(item), kind === "method" ? asChoice : undefined)
    [isOwn ? "declare" : "assign"](() => object.expression);
  visit(item, object, scope.enter("function", object));
  return object;
}
