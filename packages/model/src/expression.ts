/**
 * The one form to which every language lowers its values and types. Local names are already replaced by what they
 * are bound to, so an expression needs no scope. Tuples keep stored facts small.
 */
export type Expression =
  | readonly [form: "declared", key: string]
  | readonly [form: "name", name: string]
  | readonly [form: "import", specifier: string]
  | readonly [form: "member", owner: Expression, name: string]
  | readonly [form: "call", callee: Expression]
  | readonly [form: "instance", type: Expression, typeArguments: readonly Expression[]]
  | readonly [form: "super", type: Expression]
  | readonly [form: "element", collection: Expression]
  | readonly [form: "await", promise: Expression]
  | readonly [form: "record", entries: readonly Entry[]]
  | readonly [form: "union", options: readonly Expression[]]
  | readonly [form: "external"]
  | readonly [form: "unknown"];

export type Entry = readonly [name: string, value: Expression];

export const UNKNOWN: Expression = ["unknown"];
/** Something that no indexed repo declares, such as a built-in collection. */
export const EXTERNAL: Expression = ["external"];

const isOpaque = ([form]: Expression): boolean => form === "unknown" || form === "external";

/** An object of the same file. */
export const declared = (key: string): Expression => ["declared", key];

/** A name that the file does not bind: it comes from a wildcard import, or is built in. */
export const freeName = (name: string): Expression => ["name", name];

export const imported = (specifier: string): Expression => ["import", specifier];

export function member(owner: Expression, name: string): Expression {
  if (owner[0] === "record") return owner[1].findLast(([key]) => key === name)?.[1] ?? UNKNOWN;
  return isOpaque(owner) ? UNKNOWN : ["member", owner, name];
}

export const resultOf = (callee: Expression): Expression => (isOpaque(callee) ? UNKNOWN : ["call", callee]);

export function instanceOf(type: Expression, typeArguments: readonly Expression[] = []): Expression {
  const hasArguments = !typeArguments.every(isOpaque);
  if (type === UNKNOWN || (type === EXTERNAL && !hasArguments)) return type;
  return ["instance", type, hasArguments ? typeArguments : []];
}

export const listOf = (element: Expression): Expression => instanceOf(EXTERNAL, [element]);

export const superOf = (type: Expression): Expression => ["super", type];

export const elementOf = (collection: Expression): Expression =>
  isOpaque(collection) ? UNKNOWN : ["element", collection];

export const awaited = (promise: Expression): Expression => (isOpaque(promise) ? UNKNOWN : ["await", promise]);

/** An anonymous holder of members: an object literal, an inline type or a namespace. */
export function record(entries: readonly Entry[]): Expression {
  const known = entries.filter(([, value]) => value !== UNKNOWN);
  return known.length > 0 ? ["record", known] : UNKNOWN;
}

export function union(options: readonly Expression[]): Expression {
  const known = [...new Set(options)].filter((option) => option !== UNKNOWN);
  return known.length > 1 ? ["union", known] : (known[0] ?? UNKNOWN);
}

export function partsOf(expression: Expression): readonly Expression[] {
  switch (expression[0]) {
    case "member":
    case "call":
    case "super":
    case "element":
    case "await":
      return [expression[1]];
    case "instance":
      return [expression[1], ...expression[2]];
    case "record":
      return expression[1].map(([, value]) => value);
    case "union":
      return expression[1];
    default:
      return [];
  }
}
