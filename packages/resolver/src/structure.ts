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

export type Relation = [from: Declared, kind: EdgeKind, to: Declared];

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

export class Structure {
  readonly #evaluation: Evaluation;
  readonly #implied = new Map<Declared, Declared[]>();

  constructor(evaluation: Evaluation) {
    this.#evaluation = evaluation;
  }

  /** The `extends`, `implements` and `overrides` edges of a declaration, and of the methods inside it. */
  relationsOf(declared: Declared): Relation[] {
    const bases = (["extends", "implements"] as const).flatMap((kind) =>
      basesOf(declared, kind, this.#evaluation).flatMap((base): Relation[] =>
        base.is === "instance" ? [[declared, isImplementation(declared, base.of) ? "implements" : kind, base.of]] : [],
      ),
    );
    const replaces = this.#evaluation.evaluate(declared.declaration.replaces, declared.file);
    const replaced = this.#overriddenAmong(replaces, declared);
    return [
      ...bases,
      ...replaced.map((base): Relation => [declared, "overrides", base]),
      ...this.#impliedInterfaces(declared).map((base): Relation => [declared, "implements", base]),
      ...this.#methodsOf(declared).flatMap((method) =>
        this.#overriddenBy(method).map((base): Relation => [method.method, "overrides", base]),
      ),
    ];
  }

  #methodsOf(declared: Declared): Method[] {
    const { file, declaration } = declared;
    if (declaration.joins) {
      const [type, name] = declaration.joins;
      const types = declaration.modifier ? [] : objectsOf(this.#evaluation.evaluate(type, file));
      return types.map((type) => ({ method: declared, type, name }));
    }
    if (!declaration.extends && !declaration.implements) return [];
    return (declaration.members ?? [])
      .filter(([name, [form]]) => !name.startsWith("<") && (form === "declared" || form === "overloads"))
      .flatMap(([name, expression]) =>
        objectsOf(this.#evaluation.evaluate(expression, file)).map((method) => ({ method, type: declared, name })),
      )
      .filter(({ method: { declaration: own } }) => isCallable(own) && own.parent === declaration.key && !own.modifier);
  }

  /** The nearest member of that name in each base. */
  #overriddenBy({ method, type, name }: Method): Declared[] {
    const evaluation = this.#evaluation;
    const bases = [...directBasesOf(type, evaluation), ...this.#impliedInterfaces(type).map(openInstance)];
    const sameNamed = bases.flatMap((base) => memberOf(base, name, evaluation));
    return this.#overriddenAmong(sameNamed, method)
      .filter(({ declaration }) => !declaration.modifier)
      .flatMap((base) => definitionsOf(base, method.file, evaluation));
  }

  /** Of overloads, the first other one that has the same parameters. */
  #overriddenAmong(sameNamed: Value[], method: Declared): Declared[] {
    const own: ObjectValue = { is: "object", of: method, bindings: NO_BINDINGS };
    const isOverridden = (option: Value): boolean =>
      isObject(option) && option.of !== method && this.#fits(own, option, false);
    return sameNamed
      .flatMap((found) => (found.is === "overloads" ? (found.options.find(isOverridden) ?? []) : found))
      .flatMap((found) => (isObject(found) ? found.of : []));
  }

  /** The interfaces whose every method the type has, in a language where that is enough. */
  #impliedInterfaces(type: Declared): Declared[] {
    if (!type.declaration.joinedBy) return [];
    const { repo, path, rules } = type.file;
    const evaluation = this.#evaluation;
    return getOrCreate(this.#implied, type, () => {
      const methods = lineageOf(type, evaluation)
        .types.flatMap(({ of }) => evaluation.evaluate(of.declaration.joinedBy, of.file))
        .flatMap((part) => (part.is === "record" ? part.entries.map(([name]) => name) : []));
      const shared = rules.findInterfaces?.(distinct(methods), { repo, path: folderOf(path) }, evaluation.world);
      return sharedValues(shared ?? [], evaluation)
        .flatMap((candidate) => (isObject(candidate) ? candidate.of : []))
        .filter((candidate) => this.#conforms(type, candidate));
    });
  }

  #conforms(type: Declared, candidate: Declared): boolean {
    const evaluation = this.#evaluation;
    const names = lineageOf(candidate, evaluation).types.flatMap(({ of }) => [...(of.members?.keys() ?? [])]);
    return names.every((name) => {
      const [own, asked] = [type, candidate].map((side) => memberOf(openInstance(side), name, evaluation)[0]);
      // An external base is assumed to supply the method.
      return own !== undefined && asked !== undefined && (own.is === "external" || this.#fits(own, asked, true));
    });
  }

  #fits(own: Value, base: Value, needsSameResult: boolean): boolean {
    const [ours, theirs] = [own, base].map((side) => signaturesOf(side, this.#evaluation)[0]);
    if (!ours || !theirs || !sameParameters(ours, theirs)) return false;
    return !needsSameResult || sameType(returnedBy(ours), returnedBy(theirs));
  }
}
