// The builder that `@Builder` and `@SuperBuilder` declare. It is no object, so it is a record of its methods.
import {
  distinct,
  type Entry,
  type Expression,
  instanceOf,
  member,
  overloads,
  PROTOCOL,
  record,
  resultOf,
  superOf,
  typeVariable,
  UNKNOWN,
} from "@vital/model";
import { exactly } from "../../facts/libraries.ts";
import { capitalised, methodKey } from "../../facts/names.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { accessor } from "../generated.ts";
import { type Annotations, valuesOf } from "./lombok-annotations.ts";

/** What one method of a builder sets. */
export interface Step {
  name: string;
  type: Lazy;
  field: Expression | undefined;
  annotations: Annotations;
}

/** A function from a builder's type to its steps, which return that type. A subclass's builder calls it with its own. */
const STEPS = "<steps>";
const BUILDER = typeVariable("<builder>");

/** `build` is what the builder calls in the end: the class, or the static method that is annotated. */
export function addBuilder(annotation: SyntaxNode, steps: Step[], build: Expression, body: Scope): void {
  const { owner } = body;
  const option = (name: string): string | undefined => valuesOf(annotation, name)[0];
  const className = (option("builderClassName") ?? "*Builder").replace("*", owner.name.split(".").at(-1) ?? "");
  const factory = option("builderMethodName") ?? "builder";
  const isInherited = annotation.field("name")?.text.endsWith("SuperBuilder");
  // A class may have several builders, for its constructors and its static methods.
  const [ownKey, stepsKey] = [`<builder ${factory}>`, isInherited ? STEPS : `<steps ${factory}>`];

  const inherited = isInherited ? resultOf(member(superOf(owner.expression), STEPS), [], [BUILDER]) : UNKNOWN;
  owner.member(stepsKey).declare(() => {
    const entries = steps.flatMap((step) => methodsOf(step, option("setterPrefix")));
    const buildKey = methodKey(option("buildMethodName") ?? "build");
    return exactly([], record([...entries, [buildKey, build], [PROTOCOL.rest, inherited]]), [BUILDER]);
  });
  const stepsOf = (type: Expression): Expression => resultOf(member(owner.expression, stepsKey), [], [type]);

  // A class of the builder's name is completed, and keeps the methods that it has.
  const written = body.objectNamed(className);
  const builder = written ? instanceOf(written.expression) : member(owner.expression, ownKey);
  if (written) written.member(PROTOCOL.rest).declare(() => stepsOf(builder));
  else {
    owner.member(ownKey).declare(() => stepsOf(builder));
    owner.member(className).assign(() => builder);
  }
  for (const name of option("toBuilder") === "true" ? [factory, "toBuilder"] : [factory]) {
    owner.member(methodKey(name), overloads).assign(() => accessor(owner.expression, [], builder));
  }
}

function methodsOf({ name, type, field = UNKNOWN, annotations }: Step, prefix: string | undefined): Entry[] {
  const named = (word: string): string => (prefix ? prefix + capitalised(word) : word);
  const setter = (word: string, ...choices: Expression[][]): Entry => [
    methodKey(word),
    overloads(choices.map((parameters) => accessor(field, parameters, BUILDER))),
  ];
  const singular = annotations.get("Singular");
  if (!singular) return [setter(named(name), [type()])];
  const one = valuesOf(singular, "value")[0];
  return [
    // A map's entry is given as its key and its value.
    ...(one ? [one] : singularsOf(name)).map((word) => setter(named(word), [UNKNOWN], [UNKNOWN, UNKNOWN])),
    setter(named(name), [type()]),
    setter(`clear${capitalised(name)}`, []),
  ];
}

/** Code that compiles uses the right one, so the others do no harm. */
const singularsOf = (plural: string): string[] =>
  distinct([
    plural.replace(/s$/, ""),
    plural.replace(/es$/, ""),
    plural.replace(/ies$/, "y"),
    plural.replace(/(?<=hild)ren$/, ""),
  ]);
