// The edges that follow from declarations alone.
import { distinct, type EdgeKind, folderOf, getOrCreate, isCallable } from "@vital/model";
import { NO_BINDINGS } from "./bindings.ts";
import { returnedBy, signaturesOf } from "./callables.ts";
import type { Declared } from "./catalog.ts";
import { sameType } from "./costs.ts";
import { definitionsOf } from "./definitions.ts";
import type { Evaluation } from "./evaluation.ts";
import { basesOf, directBasesOf, lineageOf, openInstance } from "./lineage.ts";
import { memberOf } from "./members.ts";
import { sharedValues } from "./modules.ts";
import { sameParameters } from "./overloads.ts";
import { isObject, type ObjectValue, optionsOf, type Value } from "./value.ts";

type Relation = [from: Declared, kind: EdgeKind, to: Declared];

/** A method, as a member of a type. */
interface Method {
  method: Declared;
  type: Declared;
  name: string;
}

const objectsOf = (values: Value[]): Declared[] =>
  values.flatMap(optionsOf).flatMap((value) => (isObject(value) ? value.of : []));

/** An anonymous class names its base without saying which kind it is. */
const isImplementation = (type: Declared, base: Declared): boolean =>
  type.declaration.kind === "class" && base.declaration.kind === "interface";

/** The `extends`, `implements` and `overrides` edges of a declaration, and of the methods inside it. */
export function relationsOf(declared: Declared, evaluation: Evaluation): Relation[] {
  const bases = (["extends", "implements"] as const).flatMap((kind) =>
    basesOf(declared, kind, evaluation).flatMap((base): Relation[] =>
      base.is === "instance" ? [[declared, isImplementation(declared, base.of) ? "implements" : kind, base.of]] : [],
    ),
  );
  const replaces = evaluation.evaluate(declared.declaration.replaces, declared.file);
  const replaced = overriddenAmong(replaces, declared, evaluation);
  return [
    ...bases,
    ...replaced.map((base): Relation => [declared, "overrides", base]),
    ...impliedInterfaces(declared, evaluation).map((base): Relation => [declared, "implements", base]),
    ...methodsOf(declared, evaluation).flatMap((method) =>
      overriddenBy(method, evaluation).map((base): Relation => [method.method, "overrides", base]),
    ),
  ];
}

function methodsOf(declared: Declared, evaluation: Evaluation): Method[] {
  const { file, declaration } = declared;
  if (declaration.joins) {
    const [type, name] = declaration.joins;
    const types = declaration.modifier ? [] : objectsOf(evaluation.evaluate(type, file));
    return types.map((type) => ({ method: declared, type, name }));
  }
  if (!declaration.extends && !declaration.implements) return [];
  return (declaration.members ?? [])
    .filter(([name, [form]]) => !name.startsWith("<") && (form === "declared" || form === "overloads"))
    .flatMap(([name, expression]) =>
      objectsOf(evaluation.evaluate(expression, file)).map((method) => ({ method, type: declared, name })),
    )
    .filter(({ method: { declaration: own } }) => isCallable(own) && own.parent === declaration.key && !own.modifier);
}

/** The nearest member of that name in each base. */
function overriddenBy({ method, type, name }: Method, evaluation: Evaluation): Declared[] {
  const bases = [...directBasesOf(type, evaluation), ...impliedInterfaces(type, evaluation).map(openInstance)];
  const sameNamed = bases.flatMap((base) => memberOf(base, name, evaluation));
  return overriddenAmong(sameNamed, method, evaluation)
    .filter(({ declaration }) => !declaration.modifier)
    .flatMap((base) => definitionsOf(base, method.file, evaluation));
}

/** Of overloads, the first other one that has the same parameters. */
function overriddenAmong(sameNamed: Value[], method: Declared, evaluation: Evaluation): Declared[] {
  const own: ObjectValue = { is: "object", of: method, bindings: NO_BINDINGS };
  const isOverridden = (option: Value): boolean =>
    isObject(option) && option.of !== method && fits(own, option, false, evaluation);
  return sameNamed
    .flatMap((found) => (found.is === "overloads" ? (found.options.find(isOverridden) ?? []) : found))
    .flatMap((found) => (isObject(found) ? found.of : []));
}

/** The interfaces whose every method the type has, in a language where that is enough. */
function impliedInterfaces(type: Declared, evaluation: Evaluation): Declared[] {
  if (!type.declaration.joinedBy) return [];
  const { repo, path, rules } = type.file;
  return getOrCreate(evaluation.impliedInterfaces, type, () => {
    const methods = lineageOf(type, evaluation)
      .types.flatMap(({ of }) => evaluation.evaluate(of.declaration.joinedBy, of.file))
      .flatMap((part) => (part.is === "record" ? part.entries.map(([name]) => name) : []));
    const shared = rules.findInterfaces?.(distinct(methods), { repo, path: folderOf(path) }, evaluation.world);
    return sharedValues(shared ?? [], evaluation)
      .flatMap((candidate) => (isObject(candidate) ? candidate.of : []))
      .filter((candidate) => conforms(type, candidate, evaluation));
  });
}

function conforms(type: Declared, candidate: Declared, evaluation: Evaluation): boolean {
  const names = lineageOf(candidate, evaluation).types.flatMap(({ of }) => [...(of.members?.keys() ?? [])]);
  return names.every((name) => {
    const [own, asked] = [type, candidate].map((side) => memberOf(openInstance(side), name, evaluation)[0]);
    // An external base is assumed to supply the method.
    return own !== undefined && asked !== undefined && (own.is === "external" || fits(own, asked, true, evaluation));
  });
}

function fits(own: Value, base: Value, needsSameResult: boolean, evaluation: Evaluation): boolean {
  const [ours, theirs] = [own, base].map((side) => signaturesOf(side, evaluation)[0]);
  if (!ours || !theirs || !sameParameters(ours, theirs)) return false;
  return !needsSameResult || sameType(returnedBy(ours), returnedBy(theirs));
}
