// What a formula gives, with what only the interpreter knows of it.
import {
  type CallArguments,
  type CallFormula,
  type CodeUnit,
  type Datum,
  type Expression,
  type Formula,
  type Framework,
  type Handle,
  hole,
  openHole,
} from "@vital/model";
import type { Declared, SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Choices } from "./choices.ts";
import type { Effects } from "./effects.ts";

export interface Item extends Datum {
  /** Whether a caller may give it, so that it is unknown only here. */
  isOpen?: boolean;
  /** The framework whose type its handle is of. */
  framework?: Framework;
  origin?: Origin;
  /** For a function or a class: what a call of it runs. */
  target?: Target;
  /** For an instance of the project's class. */
  instance?: { of: Declared; given?: Given };
  member(name: string): Item | undefined;
  items(): Item[];
  entries(): [name: string, value: Item][];
}

/** How a name from outside the project was reached. */
export interface Origin {
  /** The specifiers that it may be imported by. */
  libraries: readonly string[];
  /** From the library, or else as written. */
  names: readonly string[];
  /** Whether the file surely imports it from there. */
  isImported: boolean;
  file: SurfaceIndex;
}

export interface Target {
  frame: Frame;
  /** Its overloads, or the one thing that it is. */
  declared: readonly Declared[];
  formula?: Formula;
}

/** Where a formula is evaluated: its file, and what the functions around it were given. */
export interface Frame {
  file: SurfaceIndex;
  given?: ReadonlyMap<string, Given>;
  receiver?: Item;
}

export interface Given extends CallArguments {
  /** Undefined if the arguments are not known. */
  count: number | undefined;
  value(...places: (number | string)[]): Item | undefined;
  values(): Item[];
  named(): [name: string, value: Item][];
}

/** The interpreter as its helper modules see it. They call it recursively, and cannot import it without a cycle. */
export interface Interpretation {
  readonly types: Evaluation;
  choices: Choices;
  value(formula: Formula, frame: Frame): Item;
  /** Only a site's own call has effects. A call that is merely part of a value has had its own. */
  invoke(call: CallFormula, frame: Frame, effects?: Effects): Item;
  /** Calls one of the project's functions or classes. */
  apply(callee: Item, given: Given): Item;
  member(owner: Item, name: string, expression: Expression, frame: Frame, isCalled?: boolean): Item;
  /** What an expression names, or is an instance of. */
  named(expression: Expression, name: string, frame: Frame): Item;
  unit(file: SurfaceIndex, key: string): CodeUnit;
  /** Runs `work`, or gives `otherwise` if the limit of depth or of steps is reached. */
  nested<T>(work: () => T, otherwise: T): T;
}

const none = (): never[] => [];
const unsettled = (): Item => UNSETTLED;
const absent = (): undefined => undefined;

export function item(fields: Partial<Item> & Pick<Item, "kind">): Item {
  const { kind, name = "", id = "", isOpen, type, handle, object, framework, origin, target, instance } = fields;
  const { member = absent, items = none, entries = none, result = unsettled, handler = absent } = fields;
  const text = fields.text ?? (isOpen ? openHole(name) : hole(name));
  // biome-ignore format: all items have the same fields in the same order, which keeps copying them quick
  return {
    kind, name, id, text, isOpen, type, handle, object, framework, origin, target, instance,
    member, items, entries, result, handler,
  };
}

export const NOTHING: Item = item({ kind: "nothing", text: "" });

export function unknown(name = "", id = "", isOpen = false): Item {
  return item({ kind: "unknown", name, id, isOpen, member: (inner) => unknown(inner, id && `${id}.${inner}`, isOpen) });
}

export const UNSETTLED: Item = unknown();

const LONGEST_TEXT = 1000;

export const textItem = (text: string): Item => (text.length > LONGEST_TEXT ? UNSETTLED : item({ kind: "text", text }));

export const listItem = (items: () => Item[]): Item =>
  item({
    kind: "list",
    items,
    member: (name) => (/^\d+$/.test(name) ? items()[Number(name)] : undefined),
    // A list of functions is middleware, and then the handler.
    handler: () => items().at(-1)?.handler(),
  });

export const handleItem = (handle: Handle, framework: Framework | undefined, name = ""): Item =>
  item({ kind: "handle", handle, framework, name, id: handle.id, type: handle.type, text: handle.path || undefined });

export const isKnown = ({ kind }: Item): boolean => kind !== "unknown" && kind !== "nothing";

/** With no `given`, a function's parameters stay open. */
export function framed(frame: Frame, functionId: string, given: Given | undefined, receiver = frame.receiver): Frame {
  return { file: frame.file, receiver, given: given ? new Map(frame.given).set(functionId, given) : frame.given };
}
