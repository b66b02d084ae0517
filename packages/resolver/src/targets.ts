// The objects that a reference or a call leads to.
import {
  type Call,
  distinct,
  type Expression,
  isCallable,
  isType,
  MODULE_NAME,
  objectId,
  PROTOCOL,
  shortName,
  type Usage,
  withoutOccurrence,
} from "@vital/model";
import { NO_BINDINGS } from "./bindings.ts";
import { type Callable, signaturesOf } from "./callables.ts";
import { type Declared, isBuiltIn, type SurfaceIndex } from "./catalog.ts";
import { definitionsOf } from "./definitions.ts";
import type { Evaluation } from "./evaluation.ts";
import { memberOf } from "./members.ts";
import { mainExport } from "./modules.ts";
import { chooseOverload, sameParameters } from "./overloads.ts";
import {
  concrete,
  flatMapped,
  isGeneratedAccessor,
  isInternal,
  isObject,
  optionsOf,
  usedAs,
  type Value,
} from "./value.ts";

export interface Callees {
  objects: Declared[];
  /** The fields that it uses through accessors which are not written out. */
  fields: UsedObject[];
  isCertain: boolean;
  /** Whether the call runs these very members, and no override of them. */
  isSuper: boolean;
  /** Whether the call may lead to an indexed object that could not be found. */
  isUnresolved: boolean;
}

export type UsedObject = [object: Declared, isWrite: boolean];

const ALIAS_FORMS: ReadonlySet<string> = new Set(["declared", "name", "member"]);

export const idOf = ({ file, declaration }: Declared): string => objectId(file, declaration.key);

const objectsAmong = (values: Value[]): Declared[] =>
  values
    .filter(isObject)
    .map(({ of }) => of)
    .filter((of) => !isBuiltIn(of));

/** A whole module stands for its main export. */
const withMainExports = (values: Value[], evaluation: Evaluation): Value[] =>
  flatMapped(values, (value) => (value.is === "module" ? mainExport(value, evaluation) : value));

function referredObjects(
  values: Value[],
  as: "type" | "value",
  file: SurfaceIndex,
  evaluation: Evaluation,
): Declared[] {
  const objects = objectsAmong(usedAs(withMainExports(values, evaluation), as));
  return objects.some(({ declaration }) => declaration.definedAs)
    ? objects.flatMap((object) => definitionsOf(object, file, evaluation))
    : objects;
}

/** Naming an accessor that is not written out uses its field. */
export function usedObjects(target: Expression, file: SurfaceIndex, evaluation: Evaluation): UsedObject[] {
  const values = flatMapped(evaluation.evaluate(target, file), optionsOf);
  const used = referredObjects(values, "value", file, evaluation).map((object): UsedObject => [object, false]);
  for (const accessor of values.filter(isGeneratedAccessor))
    used.push(...signaturesOf(accessor, evaluation).flatMap(accessedBy));
  return used;
}

const accessedBy = ({ signature, field }: Callable): UsedObject[] =>
  objectsAmong(field(signature.accesses)).map((object) => [object, signature.parameters.length > 0]);

export function referredIds(target: Expression, usage: Usage, file: SurfaceIndex, evaluation: Evaluation): string[] {
  const values = flatMapped(evaluation.evaluate(target, file), optionsOf);
  if (usage !== "import") return referredObjects(values, usage, file, evaluation).map(idOf);
  const modules = values.flatMap((value) => (value.is === "module" && !value.module.isFolder ? value.module : []));
  return [...modules.map((module) => objectId(module, MODULE_NAME)), ...objectsAmong(values).map(idOf)];
}

export function calleesOf(call: Call, file: SurfaceIndex, evaluation: Evaluation): Callees {
  const [, , , callee, values, isSuper = false] = call;
  const found = usedAs(withMainExports(evaluation.evaluate(callee, file), evaluation), "value");
  const behind = calledThrough(found, evaluation);
  const objects = distinct(objectsAmong([...found, ...behind]));
  const generated: Callable[] = [];
  let isCertain = true;
  for (const value of [...found, ...behind]) {
    if (value.is !== "overloads") continue;
    const options = value.options.flatMap((option) => signaturesOf(option, evaluation));
    const choice = chooseOverload(options, values ?? [], file, evaluation);
    objects.push(...choice.chosen.flatMap(({ object }) => object ?? []));
    generated.push(...choice.chosen.filter(({ signature }) => signature.accesses ?? signature.stores));
    // A generated accessor is no object, so its call leads to the method that it implements.
    for (const accessor of choice.chosen.filter(({ signature }) => signature.accesses)) {
      const implemented = options.find((option) => option.object && sameParameters(accessor, option))?.object;
      if (implemented) objects.push(implemented);
    }
    isCertain &&= choice.isCertain;
  }
  const bodies = objects.flatMap((object) => definitionsOf(object, file, evaluation));
  return {
    objects: bodies,
    fields: generated.flatMap(accessedBy),
    isCertain: isCertain && bodies.length === objects.length,
    isSuper: isSuper && objects.every(isInstanceMember),
    isUnresolved: objects.length + generated.length === 0 && !(found.length > 0 && found.every(isOutside)),
  };
}

/** What runs when a variable or a call's result is called: a wrapped function, or an instance's call operator. */
function calledThrough(callees: Value[], evaluation: Evaluation): Value[] {
  const isHolder = (value: Value): boolean =>
    isObject(value) ? !isCallable(value.of.declaration) && !isType(value.of.declaration) : isInternal(value);
  return callees.filter(isHolder).flatMap((holder) => {
    // Another name for a function is a callee in its own right, as it is to a compiler.
    const isAlias = isObject(holder) && ALIAS_FORMS.has(holder.of.declaration.value?.[0] ?? "");
    return concrete(evaluation.open([holder])).flatMap((value): Value | Value[] => {
      if (value.is === "instance") return memberOf(value, PROTOCOL.call, evaluation);
      if (isAlias) return [];
      const of = value.is === "function" || isObject(value) ? value.of : undefined;
      if (!of || !(isCallable(of.declaration) || of.declaration.kind === "class")) return [];
      // A variable that holds a factory's closure under another name is the better name for it.
      const isRenamed = isObject(holder) && shortName(holder.of.declaration.key) !== shortName(of.declaration.key);
      return isRenamed && isClosure(of) ? [] : { is: "object", of, bindings: NO_BINDINGS };
    });
  });
}

function isClosure({ file, declaration }: Declared): boolean {
  const parent = file.declarations.get(declaration.parent ?? "");
  return parent !== undefined && isCallable(parent.declaration);
}

/** The syntax that names a base's method may also name a type, a static method or a namespace's function. */
const isInstanceMember = ({ declaration: { kind, modifier } }: Declared): boolean =>
  (kind === "method" || kind === "constructor" || kind === "field") && modifier !== "static";

/** A type conversion is only a reference. So is calling a variable that was read from a field. */
export function isOnlyReferenced({ declaration }: Declared, [, , name]: Call, { rules }: SurfaceIndex): boolean {
  if (declaration.kind === "field") return !withoutOccurrence(declaration.key).endsWith(`.${name}`);
  return Boolean(rules.convertsByCall) && isType(declaration);
}

function isOutside(value: Value): boolean {
  if (value.is === "overloads") return value.options.every(isOutside);
  if (value.is === "object") return isBuiltIn(value.of);
  if (value.is === "external") return !value.isMissing;
  return value.is === "function" && isBuiltIn(value);
}
