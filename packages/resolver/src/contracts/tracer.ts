// Follows an expression back to a contract. The evaluator cannot, because stubs are often missing or untyped.
import { bestBy, type Expression, HANDLED, type Invocation, PROTOCOL, plainName, type StubRules } from "@vital/model";
import { type Declared, isBuiltIn, type SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { lineageOf } from "../lineage.ts";
import { concrete, flatMapped, isObject, optionsOf, type Value } from "../value.ts";
import type { Generated } from "./generated.ts";
import { type Meaning, type Members, type Rpc, unnamed } from "./meaning.ts";
import { bareName, pathInStub, pathOfValue, pathsOf } from "./paths.ts";

const MAX_DEPTH = 200;

/** What rules and declarations have found in the file. */
export interface KnownRpcs {
  /** By the key of each one's handler. */
  handled: ReadonlyMap<string, Rpc>;
  /** By the plain name of the method that is called, on a client that has no type. */
  called: ReadonlyMap<string, Rpc>;
}

export class Tracer {
  readonly #rules: StubRules;
  readonly #generated: Generated;
  readonly #members: Members;
  readonly #types: Evaluation;
  readonly #known: KnownRpcs;
  readonly #meanings = new Map<Expression | Declared, Meaning | undefined>();
  #depth = 0;

  constructor(rules: StubRules, generated: Generated, members: Members, types: Evaluation, known: KnownRpcs) {
    this.#rules = rules;
    this.#generated = generated;
    this.#members = members;
    this.#types = types;
    this.#known = known;
  }

  meaningOf(expression: Expression | undefined, file: SurfaceIndex): Meaning | undefined {
    return expression && this.#once(expression, () => this.#trace(expression, file));
  }

  #once(key: Expression | Declared, work: () => Meaning | undefined): Meaning | undefined {
    if (this.#meanings.has(key) || this.#depth > MAX_DEPTH) return this.#meanings.get(key);
    this.#meanings.set(key, undefined);
    this.#depth++;
    const meaning = work();
    this.#depth--;
    this.#meanings.set(key, meaning);
    return meaning;
  }

  #trace(expression: Expression, file: SurfaceIndex): Meaning | undefined {
    switch (expression[0]) {
      case "member":
      case "field":
      case "extended":
        return this.#member(expression, expression[1], expression[2], file);
      case "name":
      case "external":
        return this.#named(expression, bareName(expression[1]), file);
      case "first":
      case "union":
      case "overloads":
        return this.#choice(expression, expression[1], file);
      case "call":
      case "new":
        return this.#result(expression, file);
      case "instance":
        return this.#instance(expression, file);
      case "argument":
        return this.#argument(expression, file);
      case "parameter":
        return this.#parameter(expression, file);
      case "await":
      case "contents":
        return unnamed(this.meaningOf(expression[1], file));
      case "function":
        return unnamed(this.meaningOf(expression[1].returns, file));
      case "record":
        return unnamed(this.meaningOf(expression[1].find(([key]) => key === PROTOCOL.rest)?.[1], file));
      case "declared":
        return this.#declared(expression, file);
      default:
        return undefined;
    }
  }

  #member(whole: Expression, owner: Expression, key: string, file: SurfaceIndex): Meaning | undefined {
    const side = key === HANDLED.request ? "request" : key === HANDLED.response ? "response" : undefined;
    const handled = side && owner[0] === "declared" ? this.#known.handled.get(owner[1]) : undefined;
    if (side) return handled && this.#members.message(handled, side);
    const [holder, name] = [this.meaningOf(owner, file), bareName(key)];
    const isOwn = holder && this.#ownAmong(whole, file).length > 0;
    const own = holder && !isOwn ? this.#members.of(holder, name) : undefined;
    if (own) return holder?.isStatic && holder.fit !== undefined ? { ...own, fit: holder.fit } : own;
    const called = holder ? undefined : this.#known.called.get(plainName(name));
    if (called) return unnamed(this.#members.message(called, "response"));
    if (whole[0] === "member" && isQualifier(owner)) return this.#named(whole, name, file);
    return this.#declared(whole, file) ?? this.#embedded(owner, name, whole, file);
  }

  /** A member that one of the project's types has from a client which is its base. */
  #embedded(owner: Expression, name: string, whole: Expression, file: SurfaceIndex): Meaning | undefined {
    if (this.#ownAmong(whole, file).length > 0) return undefined;
    const [type] = concrete(this.#types.open(this.#types.evaluate(owner, file))).filter(({ is }) => is === "instance");
    const bases = type?.is === "instance" ? type.of.declaration.extends : undefined;
    const base = type?.is === "instance" && bases?.map((each) => this.meaningOf(each, type.of.file)).find(isClient);
    return base ? this.#members.of(base, name) : undefined;
  }

  #named(expression: Expression, name: string, file: SurfaceIndex): Meaning | undefined {
    const values = this.#types.evaluate(expression, file);
    if (values.some(isDeclared)) return this.#declared(expression, file);
    const paths = (): string[] => [...pathsOf(expression, file, this.#types), ...values.flatMap(pathOfValue)];
    return name.startsWith("<") ? undefined : this.#generated.named(name, paths);
  }

  /** A name that the project declares is not generated, whatever else it might have meant. */
  #choice(whole: Expression, options: readonly Expression[], file: SurfaceIndex): Meaning | undefined {
    if (whole[0] === "first" && this.#ownAmong(whole, file).length > 0) return this.#declared(whole, file);
    const meanings = options.flatMap((option) => this.meaningOf(option, file) ?? []);
    const named = meanings.filter(({ names, rpc }) => names || rpc);
    return bestBy(named.length > 0 ? named : meanings, ({ fit = Number.MAX_VALUE }) => fit)[0];
  }

  #result(call: Invocation, file: SurfaceIndex): Meaning | undefined {
    const [, callee, values, typeArguments] = call;
    const meaning = this.#made(callee, [...typeArguments, ...values], file) ?? this.meaningOf(callee, file);
    return meaning ? unnamed({ ...meaning, isStatic: false }) : this.#typed(call, file);
  }

  /** What a library makes of a service's or a message's description. */
  #made(factory: Expression, given: readonly Expression[], file: SurfaceIndex): Meaning | undefined {
    const [{ factories }, [first]] = [this.#rules, given];
    if (!first || factory[0] !== "member" || !factories?.names.test(factory[2])) return undefined;
    const description = first[0] === "instance" || first[0] === "contents" ? first[1] : first;
    const values = this.#types.evaluate(description, file);
    const stub = values.filter(isObject).find(({ of }) => of.file.stub)?.of;
    if (!stub && values.some(isDeclared)) return undefined;
    const paths = stub ? [pathInStub(stub).join(".")] : pathsOf(description, file, this.#types);
    const type = this.meaningOf(description, file);
    const client = type?.type ? undefined : this.#generated.service(paths, factories.services, stub?.file.stub);
    return client ? { client } : unnamed(type);
  }

  /** A library's generic type is taken to hold the first of its arguments that means anything. */
  #instance(whole: Expression & readonly ["instance", ...unknown[]], file: SurfaceIndex): Meaning | undefined {
    const [, type, typeArguments] = whole;
    const own = this.#made(type, typeArguments, file) ?? this.meaningOf(type, file);
    if (own) return unnamed({ ...own, isStatic: false });
    const held = typeArguments.map((argument) => this.meaningOf(argument, file)).find(Boolean);
    if (!held || this.#ownAmong(type, file).length > 0) return undefined;
    const isCollection = pathsOf(type, file, this.#types).some((path) => this.#rules.collections.test(path));
    return unnamed({ ...held, isMany: held.isMany || isCollection });
  }

  /** What a call expects: a request, or the fields of the message that it makes. */
  #argument(whole: Expression & readonly ["argument", ...unknown[]], file: SurfaceIndex): Meaning | undefined {
    const [, call, index] = whole;
    const callee = this.meaningOf(call[1], file);
    const rpc = callee?.rpc ?? (call[1][0] === "member" && this.#known.called.get(plainName(call[1][2])));
    if (rpc) return index === 0 ? this.#members.message(rpc, "request") : undefined;
    const made = index === 1 ? this.#made(call[1], call[2], file) : callee?.isStatic ? callee : undefined;
    return made?.type ? { type: made.type } : this.#typed(whole, file);
  }

  /** A callback is given the response, an element, or the message that it builds. */
  #parameter(whole: Expression & readonly ["parameter", ...unknown[]], file: SurfaceIndex): Meaning | undefined {
    const [, callable, index] = whole;
    const callee = callable[0] === "argument" ? callable[1][1] : undefined;
    if (!callee || this.#ownAmong(callee, file).length > 0) return this.#typed(whole, file);
    const [own, access] = [this.meaningOf(callee, file), accessIn(callee)];
    const name = plainName(bareName(access?.[2] ?? ""));
    // The first is the error.
    if (own?.rpc || this.#known.called.has(name)) return index === 1 ? unnamed(own) : undefined;
    if (own?.isStatic && index === "this") return { type: own.type };
    const { visiting, scoping } = this.#rules;
    const isGiven = index === "this" ? scoping.test(name) : index === 0 && visiting.test(name);
    const type = isGiven ? this.meaningOf(access?.[1], file)?.type : undefined;
    return type ? { type } : this.#typed(whole, file);
  }

  /** By what the evaluator finds it to be: a part of a stub, or a variable or function of the project. */
  #declared(expression: Expression, file: SurfaceIndex): Meaning | undefined {
    for (const value of flatMapped(this.#types.evaluate(expression, file), optionsOf)) {
      const meaning = isObject(value) && !isBuiltIn(value.of) ? this.#object(value.of) : undefined;
      if (meaning) return meaning;
    }
    return this.#unwrapped(expression, file) ?? this.#typed(expression, file);
  }

  /** A field that is no object has its value among the members of its type or record. */
  #unwrapped(expression: Expression, file: SurfaceIndex): Meaning | undefined {
    if (expression[0] !== "member" && expression[0] !== "field") return undefined;
    const owners = concrete(this.#types.open(this.#types.evaluate(expression[1], file)));
    for (const owner of owners) {
      const entry = owner.is === "record" ? owner.entries.findLast(([key]) => key === expression[2]) : undefined;
      if (owner.is === "record" && entry) return unnamed(this.meaningOf(entry[1], owner.file));
      const types = owner.is === "instance" && !isBuiltIn(owner.of) ? lineageOf(owner.of, this.#types).types : [];
      const holder = types.find(({ of }) => of.members?.has(expression[2]))?.of;
      const held = holder && !isBuiltIn(holder) && this.meaningOf(holder.members?.get(expression[2]), holder.file);
      if (held) return unnamed(held);
    }
    return undefined;
  }

  #object(of: Declared): Meaning | undefined {
    const { file, declaration } = of;
    return this.#once(of, () =>
      file.stub ? this.#generated.declared(of) : unnamed(this.meaningOf(declaration.value, file)),
    );
  }

  /** By the type that the evaluator infers for it. */
  #typed(expression: Expression, file: SurfaceIndex): Meaning | undefined {
    for (const value of concrete(this.#types.open(this.#types.evaluate(expression, file)))) {
      const meaning =
        value.is === "instance" && value.of.file.stub
          ? this.#object(value.of)
          : value.is === "external" && value.typeArguments && value.name
            ? this.#generated.named(value.name, () => pathOfValue(value))
            : undefined;
      if (meaning) return unnamed({ ...meaning, isStatic: false });
    }
    return undefined;
  }

  /** What the project declares by hand. */
  #ownAmong(expression: Expression, file: SurfaceIndex): Value[] {
    return flatMapped(this.#types.evaluate(expression, file), optionsOf).filter(
      (value) => isObject(value) && !isBuiltIn(value.of) && !value.of.file.stub,
    );
  }
}

const isClient = (meaning: Meaning | undefined): boolean => meaning?.client !== undefined;

const isDeclared = (value: Value): boolean => value.is === "overloads" || (isObject(value) && !isBuiltIn(value.of));

/** Whether it may be a namespace or a type, and is no value. */
function isQualifier(expression: Expression): boolean {
  const [form] = expression;
  if (form === "member") return isQualifier(expression[1]);
  if (form === "first" || form === "union") return expression[1].some(isQualifier);
  return form === "import" || form === "name" || form === "external";
}

/** The first way in which a callee is a member of something. */
function accessIn(callee: Expression): (Expression & readonly ["member" | "extended", ...unknown[]]) | undefined {
  if (callee[0] === "first" || callee[0] === "union") return callee[1].map(accessIn).find(Boolean);
  return callee[0] === "member" || callee[0] === "extended" ? callee : undefined;
}
