// Members that a type has without writing them: a record's, and those that an annotation declares.
import { type Expression, functionOf, overloads } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";

export interface Field {
  name: string;
  object: ObjectDraft;
  type: Lazy;
  /** What holds its annotations and its type. */
  declaration: SyntaxNode;
  isStatic: boolean;
  isFinal: boolean;
  hasValue: boolean;
}

/** What a type's body has been seen to declare. */
export const writtenIn = cachedPer((_: ObjectDraft) => ({
  fields: [] as Field[],
  methods: new Map<string, ObjectDraft>(),
}));

/** The key of a written method. */
export const arityKey = (key: string, count: number): string => `${key}${count}`;

/** A getter has no parameters. With any, it writes the field. */
export const accessor = (field: Expression, parameters: Expression[], returns: Expression): Expression =>
  functionOf({ parameters, returns, accesses: field });

/** A constructor that stores each argument in a field. */
export const storing = (fields: Field[], returns: Expression): Expression =>
  functionOf({
    parameters: fields.map(({ type }) => type()),
    stores: fields.map(({ object }) => object.expression),
    returns,
  });

/** A written method with the same name and number of parameters takes its place. */
export function addGenerated(key: string, count: number, { owner }: Scope, method: Lazy): void {
  if (!writtenIn(owner).methods.has(arityKey(key, count))) owner.member(key, overloads).declare(method);
}
