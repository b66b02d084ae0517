// What `owner.name` is.
import {
  type Entry,
  type Expression,
  getOrCreate,
  isCallable,
  isType,
  type ModuleRules,
  PROTOCOL,
  withoutOccurrence,
} from "@vital/model";
import { compose, SELF, substitute } from "./bindings.ts";
import { builtInsOf, type Declared, isBuiltIn } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { lineageOf, openInstance } from "./lineage.ts";
import { moduleMember } from "./modules.ts";
import {
  type Bindings,
  type External,
  firstInternal,
  flatMapped,
  type Instance,
  isGeneratedAccessor,
  isHeldOutside,
  isInternal,
  isObject,
  memberOfOutside,
  optionsOf,
  type Value,
} from "./value.ts";

const POSITION = /^\d+$/;
/** An undescribed generic with one type argument is taken for a container of it. */
const OF_CONTAINERS: ReadonlySet<string> = new Set([PROTOCOL.element, PROTOCOL.item, PROTOCOL.awaited]);

export const membersOf = (owners: Value[], name: string, evaluation: Evaluation): Value[] =>
  flatMapped(evaluation.open(owners), (owner) => memberOf(owner, name, evaluation));

/** Nothing if several fit, as in a tagged union. */
export function declaredMember(owners: Value[], name: string, evaluation: Evaluation): Value[] {
  const found = membersOf(owners, name, evaluation)
    .filter(isObject)
    .filter(
      ({ of }) =>
        /^(field|method)$/.test(of.declaration.kind) && withoutOccurrence(of.declaration.key).endsWith(`.${name}`),
    );
  return found.every(({ of }) => of === found[0]?.of) ? found.slice(0, 1) : [];
}

/** `self` is the receiver as the caller knows it: it may be a type variable, of which `owner` is the constraint. */
export function memberOf(owner: Value, name: string, evaluation: Evaluation, self = owner): Value[] {
  switch (owner.is) {
    case "module":
      return moduleMember(owner, name, evaluation);
    case "object":
      if (!owner.of.members && !isType(owner.of.declaration)) return [];
      return typeMember(owner.of, 0, name, withSelf(owner.bindings, { ...owner, is: "instance" }), evaluation);
    case "instance":
      return typeMember(owner.of, 0, name, withSelf(owner.bindings, self), evaluation);
    case "super":
      return typeMember(owner.of, 1, name, owner.bindings, evaluation);
    case "variable":
      return owner.constraint().flatMap((constraint) => memberOf(constraint, name, evaluation, owner));
    case "record": {
      const entry = (key: string): Value[] | undefined => {
        const expression = entryNamed(key, owner.entries);
        return expression && substitute(evaluation.evaluate(expression, owner.file), owner.bindings);
      };
      return entry(name) ?? amongRest(entry(PROTOCOL.rest) ?? [], name, evaluation);
    }
    case "external":
      return externalMember(owner, name, evaluation);
    case "function":
      return rootMember(owner.file.rules, name, evaluation);
    case "overloads":
      return [];
  }
}

const MOST_SEARCHED = 32;
const entriesByName = new WeakMap<readonly Entry[], Map<string, Expression>>();

/** The last of that name. A store or a component may have thousands, which all name each other. */
function entryNamed(name: string, entries: readonly Entry[]): Expression | undefined {
  if (entries.length <= MOST_SEARCHED) return entries.findLast(([other]) => other === name)?.[1];
  return getOrCreate(entriesByName, entries, () => new Map(entries)).get(name);
}

const withSelf =
  (bindings: Bindings, self: Value): Bindings =>
  (name) =>
    name === SELF ? [self] : bindings(name);

/** The first holder that has the member hides the others. */
function amongRest(rest: Value[], name: string, evaluation: Evaluation): Value[] {
  const search = (): Value[] => firstInternal(rest, (holder) => membersOf([holder], name, evaluation));
  return rest.length > 0 ? evaluation.nested(search, []) : rest;
}

function externalMember(owner: External, name: string, evaluation: Evaluation): Value[] {
  const { rules, library = owner.name, typeArguments, isMissing } = owner;
  if (!typeArguments) return [{ is: "external", name, rules, library, isMissing }];
  if (OF_CONTAINERS.has(name) || POSITION.test(name)) {
    return typeArguments.length === 1 ? (typeArguments[0]?.() ?? []) : [];
  }
  const root = rules ? rootMember(rules, name, evaluation) : [];
  return root.length > 0 ? root : memberOfOutside(isMissing || isHeldOutside(owner));
}

/** Looks through a type's lineage, from `start` on. */
function typeMember(type: Declared, start: number, name: string, bindings: Bindings, evaluation: Evaluation): Value[] {
  // Most members are a type's own, and then its bases need not be read.
  const own = start === 0 ? ownMember(openInstance(type), name, bindings, evaluation) : [];
  if (own.length > 0 && !isOverloaded(own, name)) return own;

  const { types, outside } = lineageOf(type, evaluation);
  const options = own.flatMap(optionsOf);
  for (const ancestor of types.slice(1)) {
    const found = ownMember(ancestor, name, bindings, evaluation);
    if (isOverloaded(found, name)) options.push(...found.flatMap(optionsOf).filter(isInherited));
    // A member that a subclass only assigns to, with nothing known, is still the one that its base declares.
    else if (found.length > 0 && options.length === 0) return found;
  }
  if (options.length > 0) return [{ is: "overloads", options }];
  if (POSITION.test(name)) return typeMember(type, start, PROTOCOL.item, bindings, evaluation);
  if (name.startsWith("<")) return [];
  const isOpen = outside.length > 0 || types.some(({ of }) => isBuiltIn(of) && !of.members?.has(PROTOCOL.rest));
  const isOwn = types.slice(start).some(({ of }) => of.members?.has(name));
  const root = substitute(rootMember(type.file.rules, name, evaluation), bindings);
  if (root.length > 0 || isOwn || !isOpen) return root;
  const isAbstract = start === 0 && type.members?.has(PROTOCOL.abstract);
  return memberOfOutside(isAbstract || outside.some(({ isMissing }) => isMissing));
}

function ownMember({ of, bindings }: Instance, name: string, outer: Bindings, evaluation: Evaluation): Value[] {
  const entry = (key: string): Value[] => {
    const expression = of.members?.get(key);
    return expression ? substitute(evaluation.evaluate(expression, of.file), compose(bindings, outer)) : [];
  };
  const own = entry(name);
  if (own.length > 0) return own;
  const rest = entry(PROTOCOL.rest);
  const found = amongRest(rest, name, evaluation).filter(isInternal);
  // Methods that join it from other files are found through a namespace, which carries no type arguments.
  return rest[0]?.is === "module" ? substitute(found, compose(bindings, outer)) : found;
}

/** Methods that are objects of their own are inherited one by one, and not by name. Constructors are not inherited. */
const isOverloaded = ([first]: Value[], name: string): boolean =>
  first?.is === "overloads" &&
  name !== PROTOCOL.construct &&
  first.options.some((option) => option.is === "object" || isGeneratedAccessor(option));

const isInherited = (option: Value): boolean => option.is !== "object" || option.of.declaration.modifier !== "private";

function rootMember(rules: ModuleRules, name: string, evaluation: Evaluation): Value[] {
  const file = builtInsOf(rules);
  return evaluation.evaluate(file.declarations.get(rules.rootType ?? "")?.members?.get(name), file);
}

/** The values themselves, without the variables and functions that hold them. */
export function heldBy(values: Value[], evaluation: Evaluation): Value[] {
  return evaluation.open(values).filter((value) => {
    if (value.is !== "object") return true;
    const { declaration, members } = value.of;
    return isType(declaration) || (isCallable(declaration) && members !== undefined);
  });
}
