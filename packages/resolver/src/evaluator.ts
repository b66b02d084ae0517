import { distinct, type Expression, getOrCreate, isType, type Module, type ModuleRules } from "@vital/model";
import type { Declared, SurfaceIndex } from "./catalog.ts";
import { isDeclared, type ModuleValue, meant, type Value } from "./value.ts";
import type { World } from "./world.ts";

const MAX_DEPTH = 100;
const MAX_VALUES = 12;
const EXTERNAL: Value[] = [{ is: "external", typeArguments: [] }];

/**
 * Works out what expressions may be. It declines rather than guesses: a member of something external is external
 * too. Each file gets a fresh one, so what a cycle cuts short never depends on the order of files.
 */
export class Evaluator {
  readonly #world: World;
  readonly #slots = new Map<Expression, Value[]>();
  readonly #exports = new Map<SurfaceIndex, Map<string, Value[]>>();
  readonly #ancestors = new Map<Declared, Declared[]>();
  #depth = 0;

  constructor(world: World) {
    this.#world = world;
  }

  evaluate(expression: Expression, file: SurfaceIndex): Value[] {
    const values = this.#valuesOf(expression, file);
    return values.length > 1 ? distinct(values).slice(0, MAX_VALUES) : values;
  }

  /** The declarations that an expression names. A whole module stands for its main export. */
  declarationsOf(expression: Expression, file: SurfaceIndex, as: "type" | "value"): Declared[] {
    const values = this.evaluate(expression, file).flatMap((value) =>
      value.is === "module" ? this.#main(value) : value,
    );
    return meant(values.filter(isDeclared), as);
  }

  /** The types that an `extends` or `implements` list names, through any aliases. */
  basesOf({ file, declaration }: Declared, list: "extends" | "implements"): Declared[] {
    const as = list === "extends" && declaration.kind === "class" ? "value" : "type";
    return (declaration[list] ?? []).flatMap((base) =>
      meant(this.evaluate(base, file), as)
        .flatMap((value) => this.#instancesOf(value, []))
        .flatMap((value) => (value.is === "instance" ? value.of : [])),
    );
  }

  memberOf(type: Declared, name: string): Value[] {
    return this.#memberAmong(this.#lineage(type), name);
  }

  /** The member that a type would have if it did not declare it itself. */
  inherited(type: Declared, name: string): Value[] {
    return this.#memberAmong(this.#lineage(type).slice(1), name);
  }

  #valuesOf(expression: Expression, file: SurfaceIndex): Value[] {
    switch (expression[0]) {
      case "declared": {
        const declared = file.declarations.get(expression[1]);
        return declared ? [declared] : [];
      }
      case "name": {
        const values = this.#exported(file, expression[1]);
        return values.length > 0 ? values : EXTERNAL;
      }
      case "import":
        return moduleValues(this.#world.findModule(expression[1], file), file.rules) ?? EXTERNAL;
      case "member":
        return this.#contentsOf(expression[1], file).flatMap((owner) => this.#member(owner, expression[2]));
      case "call":
        return this.#contentsOf(expression[1], file).flatMap((callee) => this.#result(callee));
      case "instance": {
        const typeArguments = expression[2].map((argument) => this.evaluate(argument, file));
        return meant(this.evaluate(expression[1], file), "type").flatMap((type) =>
          this.#instancesOf(type, typeArguments),
        );
      }
      case "super":
        return this.evaluate(expression[1], file).flatMap((of) => (isDeclared(of) ? { is: "super", of } : []));
      case "element":
        return this.#contentsOf(expression[1], file).flatMap((collection) => soleArgument(collection) ?? []);
      case "await":
        return this.#contentsOf(expression[1], file).flatMap((promise) => soleArgument(promise) ?? promise);
      case "record":
        return [{ is: "record", file, entries: expression[1] }];
      case "union":
        return expression[1].flatMap((option) => this.evaluate(option, file));
      case "external":
        return EXTERNAL;
      case "unknown":
        return [];
    }
  }

  /** Evaluates part of a surface once. Reached again through a cycle, it is unknown. */
  #slot(expression: Expression | undefined, file: SurfaceIndex, then = (value: Value): Value[] => [value]): Value[] {
    if (!expression || this.#depth > MAX_DEPTH) return [];
    const known = this.#slots.get(expression);
    if (known) return known;
    this.#slots.set(expression, []);
    this.#depth++;
    const values = distinct(this.evaluate(expression, file).flatMap(then)).slice(0, MAX_VALUES);
    this.#depth--;
    this.#slots.set(expression, values);
    return values;
  }

  #contentsOf(expression: Expression, file: SurfaceIndex): Value[] {
    return meant(this.evaluate(expression, file), "value").flatMap((value) => this.#withContents(value));
  }

  /** A value, and what it holds if it is a variable. */
  #withContents(value: Value): Value[] {
    if (value.is === "module") return [value, ...this.#main(value)];
    if (!isDeclared(value)) return [value];
    return [value, ...this.#slot(value.declaration.value, value.file, (held) => this.#withContents(held))];
  }

  #main({ module, rules }: ModuleValue): Value[] {
    const file = rules.mainExport && !module.isFolder ? this.#world.surface(module) : undefined;
    return file && rules.mainExport ? this.#exported(file, rules.mainExport) : [];
  }

  #instancesOf(type: Value, typeArguments: Value[][]): Value[] {
    const contents = this.#withContents(type);
    // An alias's value is an instance already.
    if (isDeclared(type) && type.declaration.kind === "type") return contents.slice(1);
    return contents.flatMap((of): Value[] => {
      if (of.is === "external") return [{ is: "external", typeArguments }];
      const isConstructor = isDeclared(of) && (isType(of.declaration) || of.declaration.kind === "function");
      return isConstructor ? [{ is: "instance", of, typeArguments }] : [];
    });
  }

  #result(callee: Value): Value[] {
    if (!isDeclared(callee)) return [];
    if (callee.declaration.kind === "class") return [{ is: "instance", of: callee, typeArguments: [] }];
    return this.#slot(callee.declaration.returns, callee.file);
  }

  #member(owner: Value, name: string): Value[] {
    switch (owner.is) {
      case "module":
        return this.#moduleMember(owner, name);
      case "declared":
        return this.memberOf(owner, name);
      case "instance":
        return this.memberOf(owner.of, name);
      case "super":
        return this.inherited(owner.of, name);
      case "record":
        return this.#slot(owner.entries.findLast(([key]) => key === name)?.[1], owner.file);
      case "external":
        return EXTERNAL;
    }
  }

  #moduleMember({ module, rules }: ModuleValue, name: string): Value[] {
    const file = module.isFolder ? undefined : this.#world.surface(module);
    const values = file ? this.#exported(file, name) : [];
    return values.length > 0 ? values : (moduleValues(this.#world.findSubmodule(module, name, rules), rules) ?? []);
  }

  #exported(file: SurfaceIndex, name: string): Value[] {
    const own = file.exports.get(name);
    if (own || file.wildcards.length === 0 || !file.rules.passesWildcard(name)) return this.#slot(own, file);
    const known = getOrCreate(this.#exports, file, () => new Map<string, Value[]>());
    return getOrCreate(known, name, () => this.#throughWildcards(file, name));
  }

  /** Breadth first, and never through a file twice: barrels may re-export each other. */
  #throughWildcards(start: SurfaceIndex, name: string): Value[] {
    const reached = new Set([start]);
    for (const file of reached) {
      if (file.exports.has(name)) return this.#slot(file.exports.get(name), file);
      for (const specifier of file.wildcards) {
        const module = this.#world.findModule(specifier, file);
        const next = module && !module.isFolder ? this.#world.surface(module) : undefined;
        if (next) reached.add(next);
      }
    }
    return [];
  }

  /** A member that a subclass only assigns to, with nothing known, is still the one that its base declares. */
  #memberAmong(types: Declared[], name: string): Value[] {
    for (const type of types) {
      const values = this.#slot(type.members?.get(name), type.file);
      if (values.length > 0) return values;
    }
    return [];
  }

  /** A type and its ancestors in look-up order: left to right, a shared base after all that derive from it. */
  #lineage(type: Declared): Declared[] {
    const known = this.#ancestors.get(type);
    if (known || !type.declaration.extends || this.#depth > MAX_DEPTH) return known ?? [type];
    this.#ancestors.set(type, [type]);
    this.#depth++;
    const ancestors = this.basesOf(type, "extends").flatMap((base) => this.#lineage(base));
    this.#depth--;
    const lineage = [
      type,
      ...distinct(ancestors.reverse())
        .reverse()
        .filter((ancestor) => ancestor !== type),
    ];
    this.#ancestors.set(type, lineage);
    return lineage;
  }
}

function moduleValues(module: Module | undefined, rules: ModuleRules): Value[] | undefined {
  return module && [{ is: "module", module, rules }];
}

/** The `T` of a built-in `list[T]`, `T[]` or `Promise<T>`. */
function soleArgument(value: Value): Value[] | undefined {
  return value.is === "external" && value.typeArguments.length === 1 ? value.typeArguments[0] : undefined;
}
