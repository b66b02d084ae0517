import { distinct, type Expression, isCallable, isType, PROTOCOL } from "@vital/model";
import { bind, lazily, NO_BINDINGS, SELF, substitute } from "./bindings.ts";
import { callablesOf, functionsAmong, parameterOf } from "./callables.ts";
import { builtInsOf, type Declared, type SurfaceIndex } from "./catalog.ts";
import type { Evaluation, Lineage } from "./evaluation.ts";
import { partsAmong, withExtensions } from "./extensions.ts";
import { expectedArgument, lazyValues, resultOf, storedField } from "./invocations.ts";
import { openInstance } from "./lineage.ts";
import { declaredMember, heldBy, memberOf, membersOf } from "./members.ts";
import { exported, importedModule, mainExport, outsideName, unexportedName } from "./modules.ts";
import { TranslationUnits } from "./translation-units.ts";
import {
  concrete,
  type External,
  firstInternal,
  flatMapped,
  isObject,
  MAX_VALUES,
  type ObjectValue,
  optionsOf,
  usedAs,
  type Value,
} from "./value.ts";
import type { World } from "./world.ts";

const MAX_DEPTH = 200;
/** For one top-level expression. Objects that spread each other could be searched along exponentially many paths. */
const MAX_STEPS = 10_000;
const NOTHING: Value[] = [];

/**
 * Finds the possible values of expressions. It never guesses: a member of something external is external too. Each
 * file gets a new evaluator, so that where a cycle is cut does not depend on the order of files.
 */
export class Evaluator implements Evaluation {
  readonly world: World;
  readonly lineages = new Map<Declared, Lineage>();
  readonly impliedInterfaces = new Map<Declared, Declared[]>();
  readonly units: TranslationUnits;
  readonly #unexported: ReadonlyMap<string, Declared>;
  readonly #values = new Map<Expression, Value[]>();
  readonly #contents = new Map<Declared, Value[]>();
  #depth = 0;
  #steps = 0;

  /** `unexported` has the declarations that only the file being resolved can name. */
  constructor(world: World, file: SurfaceIndex, unexported: ReadonlyMap<string, Declared>) {
    this.world = world;
    this.units = new TranslationUnits(file, world);
    this.#unexported = unexported;
  }

  /** Evaluates each expression once. Reached again through a cycle, it is unknown. */
  evaluate(expression: Expression | undefined, file: SurfaceIndex): Value[] {
    if (!expression) return NOTHING;
    const known = this.#values.get(expression);
    if (known || this.#depth > MAX_DEPTH) return known ?? NOTHING;
    if (this.#depth === 0) this.#steps = 0;
    this.#values.set(expression, NOTHING);
    this.#depth++;
    const values = bounded(this.#valuesOf(expression, file));
    this.#depth--;
    this.#values.set(expression, values);
    return values;
  }

  nested<T>(work: () => T, otherwise: T, levels = 1): T {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth > MAX_DEPTH || ++this.#steps > MAX_STEPS) return otherwise;
    this.#depth += levels;
    const result = work();
    this.#depth -= levels;
    return result;
  }

  open(values: Value[]): Value[] {
    const opened: Value[] = [];
    for (const value of values) {
      if (value.is === "external") opened.push(...this.#described(value));
      else opened.push(value);
      if (value.is === "module") opened.push(...this.nested(() => this.open(mainExport(value, this)), NOTHING));
      else if (isObject(value) && value.of.declaration.value) opened.push(...this.#contentsOf(value));
    }
    return opened;
  }

  instancesOf(types: Value[], typeArguments: readonly Expression[], file: SurfaceIndex): Value[] {
    const given = lazyValues(typeArguments, file, this);
    const isAlias = (type: Value): boolean =>
      isObject(type) && type.of.declaration.kind === "type" && type.of.declaration.value !== undefined;
    const applied = ({ of, bindings }: ObjectValue): ObjectValue["bindings"] =>
      bind(this.variableNames(of.declaration.typeParameters, of.file), given, bindings);

    return flatMapped(types, (named) => {
      if (isObject(named) && isAlias(named)) return this.#contentsOf({ ...named, bindings: applied(named) });
      const isConstant = isObject(named) && named.of.declaration.kind === "constant";
      return flatMapped(this.open([named]), (type): Value | Value[] => {
        if (type.is === "external") return type.typeArguments ? type : { ...type, typeArguments: given };
        // A constant that holds a type is an alias too.
        if (!isObject(type)) return type.is === "module" || (type.is === "function" && !isConstant) ? [] : type;
        const canBeMade = isType(type.of.declaration) ? !isAlias(type) : type.of.declaration.kind === "function";
        return canBeMade ? { is: "instance", of: type.of, bindings: applied(type) } : [];
      });
    });
  }

  variableNames(expressions: readonly Expression[] | undefined, file: SurfaceIndex): string[] {
    if (!expressions) return [];
    const names = new Set<string>();
    for (const expression of expressions) {
      for (const value of this.evaluate(expression, file)) if (value.is === "variable") names.add(value.name);
    }
    return [...names];
  }

  #valuesOf(expression: Expression, file: SurfaceIndex): Value[] {
    const bindings = NO_BINDINGS;
    const valuesOf = (part: Expression): Value[] => usedAs(this.evaluate(part, file), "value");
    switch (expression[0]) {
      case "declared": {
        const of = file.declarations.get(expression[1]) ?? this.#unexported.get(expression[1]);
        return of ? [{ is: "object", of, bindings }] : NOTHING;
      }
      case "name": {
        const values = exported(file, expression[1], this);
        return values.length > 0 ? values : unexportedName(expression[1], file, this);
      }
      case "import":
        return importedModule(expression[1], file, this);
      case "member":
        return membersOf(valuesOf(expression[1]), expression[2], this);
      case "extended":
        return withExtensions(valuesOf(expression[1]), expression[2], () => this.evaluate(expression[3], file), this);
      case "parts":
        return partsAmong(this.evaluate(expression[2], file), this.evaluate(expression[1], file), this);
      case "call":
      case "new":
        return resultOf(expression, file, this);
      case "named":
        return this.evaluate(expression[2], file);
      case "argument":
        return expectedArgument(expression, file, this);
      case "stored":
        return storedField(expression[1], expression[2], file, this);
      case "parameter":
        return callablesOf(this.open(valuesOf(expression[1])), this).flatMap(([first]) =>
          first ? parameterOf(first, expression[2]) : [],
        );
      case "function":
        return [{ is: "function", file, signature: expression[1], bindings }];
      case "overloads": {
        const options = expression[1].flatMap((option) => this.evaluate(option, file));
        return [{ is: "overloads", options: options.flatMap(optionsOf) }];
      }
      case "instance":
        return this.instancesOf(usedAs(this.evaluate(expression[1], file), "type"), expression[2], file);
      case "variable": {
        const constraint = lazily(() => concrete(this.evaluate(expression[2], file)));
        return [{ is: "variable", name: expression[1], constraint }];
      }
      case "self": {
        const instances = valuesOf(expression[1]).flatMap((type) => (isObject(type) ? openInstance(type.of) : []));
        return [{ is: "variable", name: SELF, constraint: () => instances }];
      }
      case "super":
        return valuesOf(expression[1]).flatMap((type) => (isObject(type) ? { ...type, is: "super" } : []));
      case "await":
        return heldBy(valuesOf(expression[1]), this).flatMap((promise) => {
          const settled = promise.is === "module" ? NOTHING : memberOf(promise, PROTOCOL.awaited, this);
          return settled.length > 0 ? settled : promise;
        });
      case "contents":
        return heldBy(valuesOf(expression[1]), this);
      case "functions":
        return functionsAmong(valuesOf(expression[1]), this);
      case "field":
        return declaredMember(valuesOf(expression[1]), expression[2], this);
      case "record":
        return [{ is: "record", file, entries: expression[1], bindings }];
      case "union":
        return expression[1].flatMap((option) => this.evaluate(option, file));
      case "first":
        return firstInternal(expression[1], (option) => this.evaluate(option, file));
      case "external":
        return outsideName(expression[1], file, this);
      case "unknown":
        return NOTHING;
    }
  }

  #contentsOf({ of, bindings }: ObjectValue): Value[] {
    let contents = this.#contents.get(of);
    if (!contents) {
      this.#contents.set(of, NOTHING);
      const { file, declaration } = of;
      const held = (): Value[] => this.open(usedAs(this.evaluate(declaration.value, file), "value"));
      contents = bounded(this.nested(held, NOTHING));
      if (declaration.kind === "field") contents = flatMapped(contents, (value) => this.#asRead(value));
      if (isCallable(declaration)) contents = contents.map((value) => asBodyOf(of, value));
      this.#contents.set(of, contents);
    }
    return substitute(contents, bindings);
  }

  #asRead(value: Value): Value[] {
    const isDescriptor = value.is === "instance" && value.of.file.rules.hasDescriptors;
    const read = isDescriptor ? memberOf(value, PROTOCOL.read, this) : NOTHING;
    return read.length > 0 ? read : [value];
  }

  /** What the language's built-ins say of an external name: as `LIBRARY:NAME`, or else as `NAME`. */
  #described(value: External): Value[] {
    const file = value.rules && !value.typeArguments ? builtInsOf(value.rules) : undefined;
    const qualified = value.library === undefined ? undefined : file?.exports.get(`${value.library}:${value.name}`);
    const description = qualified ?? file?.exports.get(value.name);
    return file && description ? this.evaluate(description, file) : [value];
  }
}

const asBodyOf = (of: Declared, value: Value): Value =>
  value.is === "function" && !value.of && value.signature === of.declaration.value?.[1] ? { ...value, of } : value;

const bounded = (values: Value[]): Value[] => (values.length > 1 ? distinct(values).slice(0, MAX_VALUES) : values);
