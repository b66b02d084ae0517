// Declared objects, as frameworks' rules see them.
import { type Ancestor, type CodeUnit, distinct, groupBy, isCallable, objectId, PROTOCOL } from "@vital/model";
import { NO_BINDINGS } from "../bindings.ts";
import { signaturesOf } from "../callables.ts";
import { type Declared, isBuiltIn, type SurfaceIndex } from "../catalog.ts";
import { lineageOf } from "../lineage.ts";
import { isObject, optionsOf, type Value } from "../value.ts";
import { givenTo } from "./arguments.ts";
import { decoratorsOf, fromValues, ownName } from "./declared.ts";
import { type Interpretation, type Item, UNSETTLED } from "./item.ts";

/** `of` is missing for an object of another file that no export leads to. */
export function unitOf(file: SurfaceIndex, key: string, of: Declared | undefined, run: Interpretation): CodeUnit {
  const parent = of?.declaration.parent;
  const asValue: Value[] = of ? [{ is: "object", of, bindings: NO_BINDINGS }] : [];
  const toItem = (values: Value[]): Item => fromValues(values, "", { file }, run);
  return {
    id: objectId(file, key),
    repo: file.repo,
    path: file.path,
    name: ownName(key),
    kind: of?.declaration.kind ?? "function",
    get isTest(): boolean {
      return (
        of?.declaration.isInlineTest ?? (parent ? run.unit(file, parent).isTest : run.types.world.isTestPath(file.path))
      );
    },
    parent: () => (parent ? run.unit(file, parent) : undefined),
    decorators: () =>
      decoratorsOf(file, key).map((call) => ({
        ...givenTo(call, { file }, run),
        result: () => run.invoke(call, { file }),
      })),
    ancestors: () => (of ? ancestorsOf(of, run) : []),
    methods: () => (of ? methodsOf(of, run) : []).map((method) => run.unit(method.file, method.declaration.key)),
    datum: () => (of ? toItem(asValue) : UNSETTLED),
    parameters(): Item[] {
      const [callable] = asValue.flatMap((value) => signaturesOf(value, run.types));
      return (
        callable?.signature.parameters.map((_, index) => {
          const type = toItem(callable.parameter(index));
          return { ...type, name: type.name || (callable.signature.names?.[index] ?? "") };
        }) ?? []
      );
    },
  };
}

function ancestorsOf(type: Declared, run: Interpretation): Ancestor[] {
  const { types, outside } = lineageOf(type, run.types);
  const toItem = (values: Value[] = []): Item => fromValues(values, "", { file: type.file }, run);
  const inside = types.slice(1).map(({ of, bindings }): Ancestor => {
    const { file, declaration } = of;
    const variables = (): string[] => run.types.variableNames(declaration.typeParameters, file);
    return {
      name: ownName(declaration.key),
      object: isBuiltIn(of) ? undefined : run.unit(file, declaration.key),
      typeArguments: () => variables().map((name) => toItem(bindings(name))),
    };
  });
  const toAncestor = ({ name, typeArguments = [] }: (typeof outside)[number]): Ancestor => ({
    name,
    typeArguments: () => typeArguments.map((values) => toItem(values())),
  });
  return [...inside, ...outside.map(toAncestor)];
}

/** A method hides those of its name in the bases. */
function methodsOf(type: Declared, run: Interpretation): Declared[] {
  const byName = new Map<string, Declared[]>();
  for (const { of } of lineageOf(type, run.types).types.filter(({ of }) => !isBuiltIn(of))) {
    const { file, declaration } = of;
    // A type that is written in parts keeps its methods with those of the others.
    const own = of.members?.has(PROTOCOL.rest)
      ? [...file.declarations.values()].filter(
          (each) => each.declaration.parent === declaration.key && each.declaration.kind === "method",
        )
      : [];
    for (const [name, overloads] of groupBy(own, (each) => `${ownName(each.declaration.key)}()`))
      if (!byName.has(name)) byName.set(name, overloads);
    const joined = run.types.evaluate(declaration.joinedBy, file).flatMap((part) => (part.is === "record" ? part : []));
    for (const holder of [{ file, entries: declaration.members ?? [] }, ...joined]) {
      for (const [name, expression] of holder.entries) {
        if (byName.has(name) || name.startsWith("<")) continue;
        const values = run.types.evaluate(expression, holder.file).flatMap(optionsOf).filter(isObject);
        byName.set(
          name,
          values.map((value) => value.of).filter((each) => isCallable(each.declaration) && !isBuiltIn(each)),
        );
      }
    }
  }
  return distinct([...byName.values()].flat());
}
