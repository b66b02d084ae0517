// From what the evaluator of types finds to values: constants, fields, functions, classes and their instances.
import {
  type CallFormula,
  type CodeUnit,
  decoratorsKey,
  type Expression,
  type Formula,
  fieldKey,
  isCallable,
  isType,
  MODULE_NAME,
  objectId,
  PROTOCOL,
} from "@vital/model";
import { NO_BINDINGS } from "../bindings.ts";
import { type Declared, isBuiltIn, type SurfaceIndex } from "../catalog.ts";
import { lineageOf, openInstance } from "../lineage.ts";
import { memberOf } from "../members.ts";
import { mainExport } from "../modules.ts";
import { idOf } from "../targets.ts";
import { concrete, type External, flatMapped, isObject, optionsOf, usedAs, type Value } from "../value.ts";
import { givenAs, givenTo } from "./arguments.ts";
import { type Frame, framed, type Given, type Interpretation, type Item, isKnown, item, unknown } from "./item.ts";
import { frameworkOfType, isOfFramework, originOf } from "./libraries.ts";

export const ownName = (key: string): string =>
  /([^.:]*?)(\(.*\))?(~\d+)?$/.exec(key.replace(/\(.*\)/, ""))?.[1] ?? key;

export function fromExpression(expression: Expression, name: string, frame: Frame, run: Interpretation): Item {
  const origin = originOf(expression, name, frame.file);
  const outside = { ...unknown(name), origin };
  // A framework is known by its import, even if its source is in the index.
  if (isOfFramework(origin) || expression[0] === "unknown") return outside;
  const found = fromValues(run.types.evaluate(expression, frame.file), name, frame, run);
  return found.kind === "unknown" && !found.origin ? { ...found, origin } : found;
}

export function fromValues(all: Value[], name: string, frame: Frame, run: Interpretation): Item {
  const values = concrete(flatMapped(usedAs(all, "value"), optionsOf));
  const objects = values.filter(isObject).filter(({ of }) => !isBuiltIn(of));
  const [first] = objects;
  if (first)
    return run.nested(
      () =>
        fromDeclared(
          first.of,
          objects.map(({ of }) => of),
          frame,
          run,
        ),
      unknown(name),
    );
  const module = values.find((value) => value.is === "module");
  return module ? moduleItem(module, name, frame, run) : fromTypes(values, name, "", frame, run);
}

function moduleItem(value: Value & { is: "module" }, name: string, frame: Frame, run: Interpretation): Item {
  const main = mainExport(value, run.types);
  const file = value.module.isFolder ? undefined : run.types.world.surface(value.module);
  const ofModule = (key: string): Item | undefined => {
    const formula = file?.formulas?.get(fieldKey(MODULE_NAME, key));
    return file && formula && run.value(formula, { file });
  };
  const whole =
    ofModule(value.rules.mainExport ?? "") ?? (main.length > 0 ? fromValues(main, name, frame, run) : undefined);
  if (whole && isKnown(whole)) return { ...whole, member: (key) => (key === "default" ? whole : whole.member(key)) };
  const member = (key: string): Item => ofModule(key) ?? fromValues(memberOf(value, key, run.types), key, frame, run);
  return item({ kind: "module", name, id: objectId(value.module, MODULE_NAME), member });
}

function fromDeclared(of: Declared, overloads: Declared[], outer: Frame, run: Interpretation): Item {
  const { file, declaration } = of;
  const [name, id, formula] = [ownName(declaration.key), idOf(of), file.formulas?.get(declaration.key)];
  const frame = file === outer.file ? outer : { file };
  if (isType(declaration)) return classItem(of, run);
  const { receiver } = outer;
  const isOwnMember = receiver?.instance && typesOf(receiver.instance.of, run).some((type) => isParent(type, of));
  const virtual = isOwnMember ? fieldIn(receiver, name, run) : undefined;
  if (virtual) return virtual;
  if (isCallable(declaration) && (!formula || formula[0] === "function"))
    return functionItem(
      file,
      declaration.key,
      id,
      { frame: isOwnMember ? { ...frame, receiver } : frame, declared: overloads },
      run,
    );
  const held = injected(file, declaration.key, run) ?? (formula && run.value(formula, frame));
  if (held && isKnown(held) && held.text !== "") return { ...held, name: held.name || name };
  const contents = run.types
    .open([{ is: "object", of, bindings: NO_BINDINGS }])
    .filter((value) => !isObject(value) || value.of !== of);
  const aliased = contents.some(
    (value) =>
      isObject(value) && !isBuiltIn(value.of) && (isCallable(value.of.declaration) || isType(value.of.declaration)),
  );
  const typed = aliased
    ? fromValues(
        contents.filter((value) => isObject(value) && !/constant|field/.test(value.of.declaration.kind)),
        name,
        frame,
        run,
      )
    : fromTypes(contents, name, id, { file }, run);
  const isEmpty = held?.kind === "text" && declaration.kind === "constant" && declaration.parent === MODULE_NAME;
  if (isEmpty) return held;
  const own = held?.kind === "unknown" ? { ...held, name, id: held.id || id } : unknown(name, id);
  // A constant that holds a function without a name is that function's name.
  const isHandler = (): boolean =>
    declaration.kind === "constant" &&
    contents.some(
      (value) =>
        value.is === "function" || (value.is === "instance" && memberOf(value, PROTOCOL.call, run.types).length > 0),
    );
  const handler = (): CodeUnit | undefined =>
    own.handler() ?? (isHandler() ? run.unit(file, declaration.key) : undefined);
  return refined({ ...own, handler }, typed);
}

const isParent = (type: Declared, { file, declaration }: Declared): boolean =>
  type.file === file && type.declaration.key === declaration.parent;

const typesOf = (type: Declared, run: Interpretation): Declared[] =>
  lineageOf(type, run.types).types.map(({ of }) => of);

export function decoratorsOf(file: SurfaceIndex, key: string): CallFormula[] {
  const list = file.formulas?.get(decoratorsKey(key));
  return list?.[0] === "list" ? list[1].flatMap((each) => (each[0] === "call" ? each[1] : [])) : [];
}

/** What a decorator puts in a field, or the shared name that it gives it. */
const injected = (file: SurfaceIndex, key: string, run: Interpretation): Item | undefined =>
  decoratorsOf(file, key)
    .map((call) => run.invoke(call, { file }))
    .find((value) => isKnown(value) || value.id.startsWith("@"));

/** What is known of a value from where it comes, and else from its type. */
export function refined(own: Item, typed: Item): Item {
  if (typed.kind === "unknown")
    return { ...own, type: own.type ?? typed.type, origin: own.origin ?? typed.origin, id: own.id || typed.id };
  const isOnlyTyped =
    (typed.kind === "instance" && !typed.instance?.given) || (typed.kind === "handle" && !typed.handle?.id);
  if (!isOnlyTyped) return typed;
  const id = own.id || typed.id;
  const { name, text, isOpen, handler } = own;
  const merged: Item = { ...typed, id, name, text, isOpen, handler, handle: typed.handle && { ...typed.handle, id } };
  return merged;
}

/** An instance of the project's type, a handle, or something unknown that may have a type's name. */
function fromTypes(values: Value[], name: string, id: string, frame: Frame, run: Interpretation): Item {
  const outside = values.find(
    (value): value is External => value.is === "external" && (value.name !== "" || !value.typeArguments),
  );
  if (outside && !outside.typeArguments) {
    const { library, name: last } = outside;
    const isImported = library !== undefined && outside.name === "";
    const origin = {
      libraries: library ? [library] : [],
      names: last && last !== "default" ? [last] : [],
      isImported,
      file: frame.file,
    };
    return { ...unknown(name, id), ...(id && { origin }) };
  }
  const instance = concrete(values).find((value) => value.is === "instance");
  if (instance && !isBuiltIn(instance.of)) return { ...instanceItem(instance.of, undefined, "", run), name };
  const type = outside?.name ?? (instance && ownName(instance.of.declaration.key));
  const framework = type ? frameworkOfType(type, outside?.library, frame.file) : undefined;
  if (!type || !framework) return { ...unknown(name, id), type };
  return item({ kind: "handle", name, type, framework, handle: { type, id: "", path: "" } });
}

export function functionItem(
  file: SurfaceIndex,
  key: string,
  id: string,
  target: Item["target"],
  run: Interpretation,
): Item {
  const object = run.unit(file, key);
  const isLiteral = id !== object.id;
  const made: Item = item({
    kind: "function",
    name: isLiteral ? "" : object.name,
    id,
    object,
    target,
    handler: () => object,
    result: (...values) => run.apply(made, givenAs(values as Item[])),
  });
  return made;
}

function classItem(of: Declared, run: Interpretation): Item {
  const object = run.unit(of.file, of.declaration.key);
  const { member } = instanceItem(of, undefined, "", run);
  const target = { frame: { file: of.file }, declared: [of] };
  const result = (): Item => instanceItem(of, undefined, "", run);
  return item({
    kind: "class",
    name: object.name,
    id: object.id,
    object,
    target,
    member,
    result,
    handler: () => object,
  });
}

/** `given` is what its constructor was given, if that is known. */
export function instanceItem(of: Declared, given: Given | undefined, id: string, run: Interpretation): Item {
  const object = run.unit(of.file, of.declaration.key);
  const made: Item = item({
    kind: "instance",
    id,
    object,
    type: object.name,
    instance: { of, given },
    entries: () => given?.named() ?? [],
    items: () => (given && givenToBase(of, given, run)?.values()) ?? [],
    ...handleOfBase(of, id, run),
    member: (name) => fieldIn(made, name, run) ?? declaredIn(made, of, name, run),
    handler: () => object,
  });
  return made;
}

function givenToBase(of: Declared, first: Given, run: Interpretation): Given | undefined {
  let given: Given | undefined = first;
  for (const { file, declaration } of typesOf(of, run)) {
    const construct = constructorOf(file, declaration.key);
    if (!construct) continue;
    const frame = framed({ file }, objectId(file, construct.id), given);
    given = construct.passes && givenTo(construct.passes, frame, run);
  }
  return given;
}

/** A subclass of a library's client or router is one too. */
function handleOfBase(of: Declared, id: string, run: Interpretation): Pick<Item, "handle" | "framework"> {
  const { outside, types } = lineageOf(of, run.types);
  const described = types
    .filter((type) => isBuiltIn(type.of))
    .map((type) => ({ name: ownName(type.of.declaration.key), library: undefined }));
  for (const { name, library } of [...outside, ...described]) {
    const framework = frameworkOfType(name, library, of.file);
    if (framework) return { framework, handle: { type: name, id, path: "" } };
  }
  return {};
}

/** By the formulas of its class, or of the nearest base that has one. */
function fieldIn(receiver: Item, name: string, run: Interpretation): Item | undefined {
  if (!receiver.instance) return undefined;
  const { of } = receiver.instance;
  let { given } = receiver.instance;
  const stated = given?.value(name);
  for (const { file, declaration } of typesOf(of, run)) {
    const key = fieldKey(declaration.key, name);
    const [formula, construct] = [file.formulas?.get(key), constructorOf(file, declaration.key)];
    const frame = framed({ file }, construct ? objectId(file, construct.id) : "", construct && given, receiver);
    if (formula?.[0] === "function")
      return functionItem(file, formula[1].key, objectId(file, formula[1].id), { frame, declared: [], formula }, run);
    const value =
      injected(file, key, run) ??
      (stated && !construct ? stated : formula && run.nested(() => run.value(formula, frame), undefined));
    if (value)
      return isKnown(value) && value.text !== ""
        ? { ...value, name: value.name || name }
        : unsettled(value, name, objectId(file, key));
    if (construct) given = construct.passes && givenTo(construct.passes, frame, run);
  }
  return stated;
}

/** A field that holds a parameter is known by its own name, and is the same router. */
const unsettled = (value: Item, name: string, id: string): Item => ({
  ...unknown(name, value.id || id, value.isOpen),
  type: value.type,
  origin: value.origin,
  handler: value.handler,
});

export function constructorOf(
  file: SurfaceIndex,
  typeKey: string,
): (Formula & readonly ["function", unknown])[1] | undefined {
  const formula = file.formulas?.get(fieldKey(typeKey, PROTOCOL.construct));
  return formula?.[0] === "function" ? formula[1] : undefined;
}

/** Each language has its own form of key for a member. */
function declaredIn(receiver: Item, of: Declared, name: string, run: Interpretation): Item | undefined {
  const values = [name, `${name}()`, `.${name}`].flatMap((key) => memberOf(openInstance(of), key, run.types));
  const own = values.flatMap(optionsOf).filter((value) => isObject(value) && !isBuiltIn(value.of));
  if (own.length === 0) return undefined;
  const found = fromValues(own, name, { file: of.file }, run);
  return found.target ? { ...found, target: { ...found.target, frame: { ...found.target.frame, receiver } } } : found;
}
