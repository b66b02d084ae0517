// What object-relational mappers have in common: models that are named by strings, and relations that work both ways.
import {
  builtIn,
  type Expression,
  instanceOf,
  member,
  PROTOCOL,
  partsOf,
  record,
  shortName,
  typeVariable,
} from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import { type Lazy, once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentFor, stringOf } from "../arguments.ts";
import { addKeyword } from "../fields.ts";
import { importsFrom, originOf } from "../origins.ts";
import { allRegistered, nearestRegistered, register } from "../registry.ts";
import type { CallSite, ClassSite } from "./framework.ts";

/** The member of a query that is an instance of the model that it is over. */
export const ROW = "<row>";

export const SELF: Expression = typeVariable("<self>");

/** The class at the other end of a relation. */
export interface Target {
  /** What it is called where it is declared. */
  name: string;
  type: Lazy;
}

const modelKey = (name: string): string => `model ${name.toLowerCase()}`;
const relationsKey = (name: string): string => `relations ${name.toLowerCase()}`;

export const modelNamed = (name: string, app?: string): Expression => nearestRegistered(modelKey(name), app);

/** Lets strings and keywords name a model and its fields, and other files add the far ends of their relations to it. */
export function addModel({ name, object, outer, fields }: ClassSite, otherNames: string[] = []): void {
  for (const field of fields) if (field.maker || field.annotation) addKeyword(field);
  if (outer.kind !== "module") return;
  register(modelKey(name), outer.file).declare(() => object.expression);
  for (const key of new Set([name, ...otherNames].map(relationsKey))) {
    object.member(PROTOCOL.rest).declare(() => partsOf(object.expression, allRegistered(key)));
  }
}

/** Gives the target of a relation a member, which leads back to the model that declares the relation. */
export function addAccessor(target: Target, name: string, value: Lazy, scope: Scope): void {
  register(relationsKey(target.name), scope.file).declare(() =>
    record([
      [PROTOCOL.partOf, instanceOf(target.type())],
      [name, value()],
    ]),
  );
}

/** A class that is named in code, under any alias. */
export const targetAt = (node: SyntaxNode, { scope, lower }: ClassSite): Target => ({
  name: shortName(originOf(node, scope) || node.text),
  type: () => lower(node, scope),
});

/** A class that is named by a string: one of the same file, or else the nearest. */
export const targetNamed = (name: string, { root }: Scope): Target => ({
  name,
  type: () => root.objectNamed(name)?.expression ?? modelNamed(name),
});

/** An instance of the model that a method of a query works on. */
export const rowOf = ({ owner, scope, lower }: CallSite): Lazy => once(() => member(lower(owner, scope), ROW));

/** How a mapper spells its relations, where they have no more to them than this. */
export interface RelationSyntax {
  library: string;
  /** The classes of fields. */
  toOne: string[];
  toMany: string[];
  /** The keywords that give the target, and the name by which it leads back. */
  target: string;
  accessor: string;
  /** What the model's name is followed by, if no such name is given. */
  defaultAccessor: string;
  many(row: Expression): Expression;
}

/** Takes a class for a model if it declares fields, in a file that uses the library. */
export function addRelations(syntax: RelationSyntax, site: ClassSite): void {
  const { name, object: model, fields, scope } = site;
  if (!importsFrom(scope, syntax.library) || !fields.some(({ maker }) => /.Field$/.test(maker))) return;
  addModel(site);
  // Its base may come through a wildcard, which names no library.
  model.extends.push(() => builtIn(`${syntax.library}:Model`));
  for (const { object, value, maker } of fields) {
    const isToMany = syntax.toMany.includes(maker);
    const written = isToMany || syntax.toOne.includes(maker) ? argumentFor(value, syntax.target, 0) : undefined;
    if (!written) continue;
    const label = stringOf(written)?.replace(/^self$/, name);
    const target = label ? targetNamed(shortName(label), scope) : targetAt(written, site);
    object.value.declare(() => (isToMany ? syntax.many(instanceOf(target.type())) : instanceOf(target.type())));

    const accessor = stringOf(argumentFor(value, syntax.accessor)) ?? name.toLowerCase() + syntax.defaultAccessor;
    const own = instanceOf(model.expression);
    addAccessor(target, accessor, () => (maker === "OneToOneField" ? own : syntax.many(own)), scope);
  }
}
