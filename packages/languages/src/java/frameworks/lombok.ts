// The members that Lombok's annotations declare. None is an object: using an accessor uses its field.
import { builtIn, type Expression, instanceOf, overloads, PROTOCOL, record, selfOf } from "@vital/model";
import { capitalised, methodKey, variableKey } from "../../facts/names.ts";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { accessor, addGenerated, arityKey, type Field, storing, writtenIn } from "../generated.ts";
import { lowerType } from "../types.ts";
import { type Annotations, annotationsOf, valuesOf } from "./lombok-annotations.ts";
import { addBuilder, type Step } from "./lombok-builder.ts";

interface AnnotatedField extends Field {
  annotations: Annotations;
}

const LOGGERS = ["Slf4j", "XSlf4j", "Log", "Log4j", "Log4j2", "CommonsLog", "JBossLog", "Flogger"];

/** Call it once the type's own members are declared. `body` is their scope. */
export function addLombokMembers(node: SyntaxNode, body: Scope): void {
  const ofType = annotationsOf(node);
  const fields = writtenIn(body.owner).fields.map((field) => ({
    ...field,
    annotations: annotationsOf(field.declaration),
  }));
  for (const field of fields) if (ofType.size + field.annotations.size > 0) addAccessors(field, ofType, body);
  const own = fields.filter(({ isStatic }) => !isStatic);
  addBuilders(node, ofType, own, body);
  if (ofType.size === 0) return;
  addConstructors(ofType, own, body);
  const { owner } = body;
  if (LOGGERS.some((name) => ofType.has(name))) owner.member(variableKey("log")).assign(() => builtIn("Logger"));
  if (ofType.has("FieldNameConstants"))
    owner.member("Fields").assign(() => record(own.map(({ name, object }) => [variableKey(name), object.expression])));
}

function addAccessors(field: AnnotatedField, ofType: Annotations, body: Scope): void {
  const { annotations, object, type, isStatic, isFinal } = field;
  /** What a field says beats what its class says. */
  const has = (name: string, isImplied = false): boolean => {
    const nearest = annotations.get(name) ?? (isStatic ? undefined : ofType.get(name));
    return nearest ? valuesOf(nearest, "value")[0] !== "NONE" : isImplied && !isStatic;
  };
  const [name, isFluent] = [propertyName(field, ofType), accessorOption("fluent", field, ofType)[0] === "true"];
  const isBoolean = field.declaration.field("type")?.type === "boolean_type";
  const stem = isBoolean && /^is\P{Ll}/u.test(name) ? name.slice(2) : capitalised(name);
  const self = selfOf(body.owner.expression);
  const add = (method: string, isSetter: boolean): void =>
    addGenerated(methodKey(method), isSetter ? 1 : 0, body, () =>
      // `lombok.config` can make every setter return its object. Where none does, no code uses the result.
      isSetter ? accessor(object.expression, [type()], self) : accessor(object.expression, [], type()),
    );
  if (has("Getter", ofType.has("Data") || ofType.has("Value")))
    add(isFluent ? name : (isBoolean ? "is" : "get") + stem, false);
  if (!isFinal && has("Setter", ofType.has("Data"))) add(isFluent ? name : `set${stem}`, true);
  if (has("With") || has("Wither")) add(`with${stem}`, true);
  if (annotations.has("Delegate")) body.owner.member(PROTOCOL.rest).declare(type);
}

function accessorOption(option: string, { annotations }: AnnotatedField, ofType: Annotations): string[] {
  const own = valuesOf(annotations.get("Accessors"), option);
  return own.length > 0 ? own : valuesOf(ofType.get("Accessors"), option);
}

/** Without its prefix. One that ends in a letter counts only before a capital: `m` is no prefix of `mode`. */
function propertyName(field: AnnotatedField, ofType: Annotations): string {
  const { name } = field;
  const prefix = accessorOption("prefix", field, ofType).find(
    (start) => name.startsWith(start) && !(/\p{L}$/u.test(start) && /^\p{Ll}/u.test(name.slice(start.length))),
  );
  return prefix ? name.slice(prefix.length).replace(/^./u, (first) => first.toLowerCase()) : name;
}

function addConstructors(ofType: Annotations, fields: AnnotatedField[], body: Scope): void {
  const isValue = ofType.has("Value");
  const settable = fields.filter(({ isFinal, hasValue }) => !(hasValue && (isFinal || isValue)));
  const required = fields.filter(
    ({ isFinal, hasValue, annotations }) => !hasValue && (isFinal || annotations.has("NonNull")),
  );
  const explicit = { AllArgsConstructor: settable, RequiredArgsConstructor: required, NoArgsConstructor: [] };
  const hasOwn = body.owner.members.has(PROTOCOL.construct) || Object.keys(explicit).some((name) => ofType.has(name));
  const implied = hasOwn
    ? {}
    : { Value: settable, Builder: settable, Data: ofType.has("Builder") ? undefined : required };
  const counts = new Set<number>();
  for (const [name, parameters] of Object.entries({ ...explicit, ...implied })) {
    const annotation = ofType.get(name);
    if (!annotation || !parameters) continue;
    const [factory] = [...valuesOf(annotation, "staticName"), ...valuesOf(annotation, "staticConstructor")];
    const signature = (): Expression => storing(parameters, instanceOf(body.owner.expression));
    if (factory) body.owner.member(methodKey(factory), overloads).declare(signature);
    if (!counts.has(parameters.length)) body.owner.member(PROTOCOL.construct, overloads).declare(signature);
    counts.add(parameters.length);
  }
}

function addBuilders(node: SyntaxNode, ofType: Annotations, fields: AnnotatedField[], body: Scope): void {
  const { owner } = body;
  const annotation = ofType.get("Builder") ?? ofType.get("SuperBuilder");
  if (annotation) {
    const steps = fields.map((field) => ({
      ...field,
      name: propertyName(field, ofType),
      field: field.object.expression,
    }));
    addBuilder(annotation, steps, owner.expression, body);
  }
  for (const method of node.field("body")?.children ?? []) {
    const parameters = method.field("parameters")?.children;
    const own = parameters && annotationsOf(method).get("Builder");
    if (!own) continue;
    // The code that is written stores the arguments, if anything does.
    const steps = parameters.map(
      (parameter): Step => ({
        name: parameter.field("name")?.text ?? "",
        type: () => lowerType(parameter.field("type"), body),
        field: undefined,
        annotations: annotationsOf(parameter),
      }),
    );
    const key = arityKey(methodKey(method.field("name")?.text ?? ""), steps.length);
    addBuilder(own, steps, (writtenIn(owner).methods.get(key) ?? owner).expression, body);
  }
}
