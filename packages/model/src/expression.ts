/**
 * The one form to which every language lowers its values and types; a type stands for a value of it. Local names are
 * already replaced by what they are bound to, so an expression needs no scope. Tuples keep stored facts small.
 */
export type Expression =
  | readonly [form: "declared", key: string]
  | readonly [form: "name", name: string]
  | readonly [form: "import", specifier: string]
  | readonly [form: "member", owner: Expression, name: string]
  | readonly [form: "extended", owner: Expression, name: string, extensions: Expression]
  | readonly [form: "parts", type: Expression, records: Expression]
  | Invocation
  | readonly [form: "named", name: string, value: Expression]
  | readonly [form: "argument", invocation: Invocation, index: number, expectedResult: Expression]
  | readonly [form: "stored", invocation: Invocation, index: number]
  | readonly [form: "parameter", callable: Expression, index: number | "this"]
  | readonly [form: "function", signature: Signature]
  | readonly [form: "overloads", options: readonly Expression[]]
  | readonly [form: "instance", type: Expression, typeArguments: readonly Expression[]]
  | readonly [form: "variable", name: string, constraint: Expression]
  | readonly [form: "self", type: Expression]
  | readonly [form: "super", type: Expression]
  | readonly [form: "await", promise: Expression]
  | readonly [form: "contents", holder: Expression]
  | readonly [form: "functions", holder: Expression]
  | readonly [form: "field", owner: Expression, name: string]
  | readonly [form: "record", entries: readonly Entry[]]
  | readonly [form: "union", options: readonly Expression[]]
  | readonly [form: "first", options: readonly Expression[]]
  | readonly [form: "external", name: string]
  | readonly [form: "unknown"];

export type Invocation = readonly [
  form: "call" | "new",
  callee: Expression,
  values: readonly Expression[],
  typeArguments: readonly Expression[],
];

export type Entry = readonly [name: string, value: Expression];

export interface Signature {
  typeParameters?: readonly Expression[];
  parameters: readonly Expression[];
  /** What the parameters are called, where an argument may name its own. */
  names?: readonly string[];
  /** How many of the last parameters may be left out. */
  optional?: number;
  /** Whether the last parameter stands for any number of arguments, each of its type. */
  isVariadic?: true;
  /** Whether a call's last argument goes to the last parameter, whatever is left out before it. */
  endsWithCallback?: true;
  /** Whether it is an extension that takes its receiver as its first parameter. */
  extendsFirst?: true;
  /** What `this` is inside it. An extension is a member of every value of that type. */
  receiver?: Expression;
  /** For an accessor that is not written out: the field that naming it reads, or writes if it has a parameter. */
  accesses?: Expression;
  /** For a constructor that is not written out: the field in which it stores each parameter. */
  stores?: readonly Expression[];
  returns: Expression;
}

/** Synthetic members. Each language's operators are lowered to look-ups of these. */
export const PROTOCOL = {
  /** What a loop over it yields. */
  element: "<element>",
  /** What a subscript gives. */
  item: "<item>",
  awaited: "<awaited>",
  call: "<call>",
  construct: "<construct>",
  /** For a descriptor: what reading a field that holds it gives. */
  read: "<read>",
  /** The types that it may be passed as, besides its ancestors, best first. */
  converts: "<converts>",
  /** Where to look, in turn, for a member that it lacks. */
  rest: "<rest>",
  /** The type that a record adds members to. */
  partOf: "<part of>",
  /** Marks a type whose instances are all of its subtypes, which may declare what it lacks. It is not inherited. */
  abstract: "<abstract>",
  /** A module's export: a record whose keys are the only names that a wildcard carries. */
  listed: "<listed>",
} as const;

export const UNKNOWN: Expression = ["unknown"];

const isKnown = (expression: Expression): boolean => expression !== UNKNOWN;

/** An object of the same file. */
export const declared = (key: string): Expression => ["declared", key];

/** A name that the file does not bind: it comes from a wildcard import, or is built in. */
export const freeName = (name: string): Expression => ["name", name];

/** Something that no indexed repo declares. The language's built-ins may describe it. */
export const external = (name: string): Expression => ["external", name];

/** A value of unknown type that may be the workspace's own. Unlike `UNKNOWN`, it can win a `firstOf` from a library's name. */
export const UNSEEN: Expression = external("<unseen>");

export const imported = (specifier: string): Expression => ["import", specifier];

export function member(owner: Expression, name: string): Expression {
  const own = owner[0] === "record" ? owner[1].findLast(([key]) => key === name) : undefined;
  return own?.[1] ?? (isKnown(owner) ? ["member", owner, name] : UNKNOWN);
}

/** A member that may also be one of these functions, which name their receiver's type. */
export const extendedMember = (owner: Expression, name: string, extensions: Expression): Expression =>
  isKnown(owner) ? ["extended", owner, name, extensions] : UNKNOWN;

/** The records that add members to this type, and not to another of the same name. */
export const partsOf = (type: Expression, records: Expression): Expression => ["parts", type, records];

export const elementOf = (collection: Expression): Expression => member(collection, PROTOCOL.element);

export const itemOf = (collection: Expression): Expression => member(collection, PROTOCOL.item);

const invoke =
  (form: Invocation[0]) =>
  (callee: Expression, values: readonly Expression[] = [], typeArguments: readonly Expression[] = []): Expression =>
    isKnown(callee) ? [form, callee, values, typeArguments] : UNKNOWN;

export const resultOf = invoke("call");

export const constructed = invoke("new");

/** An argument that names its parameter, and so may be out of its place. */
export const namedArgument = (name: string, value: Expression): Expression => ["named", name, value];

/** The type that a call expects of one of its arguments. */
export function argumentOf(invocation: Expression, index: number, expectedResult: Expression = UNKNOWN): Expression {
  if (invocation[0] !== "call" && invocation[0] !== "new") return UNKNOWN;
  return ["argument", invocation, index, expectedResult];
}

/** The field in which a call stores one of its arguments. */
export const fieldStoredBy = (invocation: Expression, index: number): Expression =>
  invocation[0] === "call" || invocation[0] === "new" ? ["stored", invocation, index] : UNKNOWN;

/** What a function of this type is given. */
export const parameterOf = (callable: Expression, index: number | "this"): Expression =>
  isKnown(callable) ? ["parameter", callable, index] : UNKNOWN;

export const functionOf = (signature: Signature): Expression => ["function", signature];

/** Functions of one name, of which each call picks one. */
export const overloads = (options: readonly Expression[]): Expression => ["overloads", options];

export function instanceOf(type: Expression, typeArguments: readonly Expression[] = []): Expression {
  if (!isKnown(type) || type[0] === "variable") return type;
  return ["instance", type, typeArguments.some(isKnown) ? typeArguments : []];
}

/** The type that an instance is of. */
export const withoutTypeArguments = (type: Expression): Expression => (type[0] === "instance" ? type[1] : type);

export const builtIn = (name: string, ...typeArguments: Expression[]): Expression =>
  instanceOf(external(name), typeArguments);

export function typeVariable(name: string, constraint: Expression = UNKNOWN): Expression {
  return ["variable", name, constraint];
}

/** The receiver of a type's method: an instance of that type, or of whichever subtype the method was reached through. */
export const selfOf = (type: Expression): Expression => ["self", type];

export const superOf = (type: Expression): Expression => ["super", type];

export const awaited = (promise: Expression): Expression => (isKnown(promise) ? ["await", promise] : UNKNOWN);

/** What a field or a constant holds, and not the object itself. */
export const contentsOf = (holder: Expression): Expression => (isKnown(holder) ? ["contents", holder] : UNKNOWN);

/** The functions among what it is or holds, for a wrapper that no signature describes. */
export const functionsOf = (holder: Expression): Expression => (isKnown(holder) ? ["functions", holder] : UNKNOWN);

/** The one member that is declared with this name, and not a value that is merely kept under it. */
export const fieldOf = (owner: Expression, name: string): Expression =>
  isKnown(owner) ? ["field", owner, name] : UNKNOWN;

/** An anonymous holder of members: an object literal, an inline type or a namespace. */
export const record = (entries: readonly Entry[]): Expression =>
  entries.some(([, value]) => isKnown(value)) ? ["record", entries] : UNKNOWN;

/** A record whose members are named by position. */
export const tuple = (items: readonly Expression[], rest: Expression = UNKNOWN): Expression =>
  record([...items.map((item, index): Entry => [String(index), item]), [PROTOCOL.rest, rest]]);

const choice =
  (form: "union" | "first") =>
  (options: readonly Expression[]): Expression => {
    const known = options.length > 1 ? [...new Set(options)].filter(isKnown) : options;
    return known.length > 1 ? [form, known] : (known[0] ?? UNKNOWN);
  };

export const union = choice("union");

/** The first option that an indexed repo declares: for a name that may come from several places. */
export const firstOf = choice("first");
