// Folds formulas into patterns, records, routers and clients. It asks the evaluator of types for every name.
import {
  type ArgumentTest,
  type CallFormula,
  type CodeUnit,
  type Expression,
  type Formula,
  getOrCreate,
  objectId,
  parameterId,
  UNKNOWN,
} from "@vital/model";
import type { Declared, SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { givenAs, itemsOf, recordItem } from "./arguments.ts";
import { invoke, returned } from "./calls.ts";
import { Choices } from "./choices.ts";
import { fromExpression, functionItem, refined } from "./declared.ts";
import type { Effects } from "./effects.ts";
import {
  type Frame,
  type Given,
  handleItem,
  type Interpretation,
  type Item,
  isKnown,
  item,
  listItem,
  NOTHING,
  textItem,
  UNSETTLED,
  unknown,
} from "./item.ts";
import { joined } from "./joined.ts";
import { methodRule, recognised } from "./libraries.ts";
import { applyRule } from "./rule-call.ts";
import { unitOf } from "./units.ts";
import { Wrappers } from "./wrappers.ts";

const MAX_DEPTH = 120;
/** For one site, with all its choices. */
const MAX_STEPS = 50_000;
/** For one that has yet to do anything. Most such are no requests at all. */
const MAX_IDLE_STEPS = 2500;
/** Once a file has taken so many, each further site gets only as many as a plain call needs. */
const MAX_FILE_STEPS = 200_000;
const LEAST_STEPS = 300;
/** A function may be applied to its own result, but a value that is defined by itself never settles. */
const MAX_REENTRIES = 3;
const UNSET_SETTING = /^\$\{[^:{}]*\}$/;

/** A value that asked for a choice holds for one run only. */
interface Known {
  value: Item;
  run: object | undefined;
}

type Form<Name extends Formula[0]> = Extract<Formula, readonly [Name, ...unknown[]]>;

/** Each file gets a new one, as it gets a new evaluator. */
export class Interpreter implements Interpretation {
  readonly types: Evaluation;
  readonly wrappers: Wrappers = new Wrappers(this);
  choices = new Choices();
  readonly #file: SurfaceIndex;
  readonly #unexported: ReadonlyMap<string, Declared>;
  readonly #values = new Map<Formula, Known>();
  readonly #valuesInFrames = new WeakMap<Frame, Map<Formula, Known>>();
  readonly #entered = new Map<Formula, number>();
  readonly #units = new Map<string, CodeUnit>();
  #depth = 0;
  #steps = 0;
  #fileSteps = 0;
  /** A long list of routes is read whole before any of it is mounted. */
  #hasMadeHandle = false;
  #results: readonly unknown[] = [];

  constructor(types: Evaluation, file: SurfaceIndex, unexported: ReadonlyMap<string, Declared>) {
    this.types = types;
    this.#file = file;
    this.#unexported = unexported;
  }

  /** Does one site's work for each combination of its choices. */
  forEachChoice(work: () => void, results: readonly unknown[]): void {
    this.#fileSteps += this.#steps;
    this.#hasMadeHandle = false;
    this.#steps = 0;
    this.#results = results;
    this.choices = new Choices();
    this.choices.runAll(() => {
      work();
      return !this.#isSpent();
    }, results);
  }

  nested<T>(work: () => T, otherwise: T): T {
    if (this.#depth > MAX_DEPTH || this.#isSpent()) return otherwise;
    this.#steps++;
    this.#depth++;
    const result = work();
    this.#depth--;
    return result;
  }

  value(formula: Formula, frame: Frame): Item {
    const { choices } = this;
    const { asked, token } = choices;
    const values =
      frame.given || frame.receiver ? getOrCreate(this.#valuesInFrames, frame, () => new Map()) : this.#values;
    const known = values.get(formula);
    if (known && (known.run ?? token) === token) {
      if (known.run) choices.asked++;
      return known.value;
    }
    const entries = this.#entered.get(formula) ?? 0;
    if (entries >= MAX_REENTRIES) return UNSETTLED;
    this.#entered.set(formula, entries + 1);
    const value = this.nested(() => this.#compute(formula, frame), UNSETTLED);
    this.#entered.set(formula, entries);
    if (value !== UNSETTLED && !this.#isSpent())
      values.set(formula, { value, run: choices.asked === asked ? undefined : token });
    return value;
  }

  invoke(call: CallFormula, frame: Frame, effects?: Effects): Item {
    const value = invoke(call, frame, effects, this);
    if (value.kind === "handle" && !frame.given) this.#hasMadeHandle = true;
    return value;
  }

  apply(callee: Item, given: Given): Item {
    return returned(callee, given, undefined, this);
  }

  named(expression: Expression, name: string, frame: Frame): Item {
    return fromExpression(expression, name, frame, this);
  }

  unit(file: SurfaceIndex, key: string): CodeUnit {
    const of = (): Declared | undefined =>
      file.declarations.get(key) ?? (file === this.#file ? this.#unexported.get(key) : undefined);
    return getOrCreate(this.#units, objectId(file, key), () => unitOf(file, key, of(), this));
  }

  member(holder: Item, name: string, expression: Expression, frame: Frame, isCalled = false, effects?: Effects): Item {
    const owner = recognised(holder, frame.file);
    const rule = isCalled ? undefined : methodRule(owner, ".", frame.file);
    const read =
      rule &&
      applyRule(rule, { call: { id: "" }, frame, given: { ...givenAs([]), name }, receiver: owner, effects }, this);
    const own = read ?? owner.member(name);
    if (own && isKnown(own)) return own;
    if (
      owner.kind === "nothing" ||
      own?.kind === "nothing" ||
      (!own && owner.kind === "record" && expression[0] === "unknown")
    )
      return NOTHING;
    const { origin } = owner;
    const base = own ?? unknown(name, owner.id && `${owner.id}.${name}`, owner.isOpen);
    const chained = origin && { ...origin, names: [...origin.names, name] };
    const typed = this.named(expression, name, { file: frame.file });
    const found = refined(
      {
        ...base,
        name,
        isOpen: base.isOpen || owner.isOpen,
        text: owner.isOpen ? unknown(name, "", true).text : base.text,
      },
      typed,
    );
    if (found.kind !== "unknown" || typed.origin?.isImported) return found;
    // A member of some value is not a library's function of the same name.
    return chained || found.origin?.libraries.length === 0 ? { ...found, origin: chained } : found;
  }

  #isSpent(): boolean {
    if (this.#fileSteps > MAX_FILE_STEPS) return this.#steps >= LEAST_STEPS;
    return this.#steps >= (this.#results.length > 0 || this.#hasMadeHandle ? MAX_STEPS : MAX_IDLE_STEPS);
  }

  #compute(formula: Formula, frame: Frame): Item {
    const inFrame = (part: Formula): Item => this.value(part, frame);
    switch (formula[0]) {
      case "text":
        return textItem(formula[1]);
      case "join":
        return joined(formula[1], formula[1].map(inFrame));
      case "either":
        return inFrame(this.#option(formula, frame) ?? ["unknown"]);
      case "fallback":
        return this.#fallback(formula, frame);
      case "record":
        return recordItem(formula[1], frame, this);
      case "list":
        return listItem(() => itemsOf(formula[1], frame, this));
      case "spread":
        return inFrame(formula[1]);
      case "each": {
        const list = inFrame(formula[1]);
        return (
          (list.kind === "list" && this.choices.choose(formula[1], list.items())) || unknown(list.name, "", list.isOpen)
        );
      }
      case "name":
        return this.#name(formula, frame);
      case "member":
        return this.member(inFrame(formula[1]), formula[2], formula[3], frame);
      case "item": {
        const [owner, index] = [inFrame(formula[1]), inFrame(formula[2])];
        return index.kind === "text"
          ? this.member(owner, index.text, UNKNOWN, frame)
          : unknown(owner.name, "", index.isOpen);
      }
      case "with": {
        const owner = inFrame(formula[1]);
        return { ...owner, member: (name) => (name === formula[2] ? inFrame(formula[3]) : owner.member(name)) };
      }
      case "parameter":
        return parameter(formula, frame);
      case "this":
        return frame.receiver ?? unknown("this", parameterId(objectId(frame.file, formula[1]), "this"), true);
      case "given": {
        const { handle, framework } = inFrame(formula[1]);
        return handle?.inner ? handleItem(handle.inner, framework) : inFrame(formula[2]);
      }
      case "call":
        return this.invoke(formula[1], frame);
      case "function":
        return functionItem(
          frame.file,
          formula[1].key,
          objectId(frame.file, formula[1].id),
          { frame, declared: [], formula },
          this,
        );
      case "nothing":
        return NOTHING;
      case "unknown":
        return UNSETTLED;
    }
  }

  #option(formula: Form<"either">, frame: Frame): Formula | undefined {
    const [, options, condition, test] = formula;
    const given = test && frame.given?.get(objectId(frame.file, test.functionId));
    const value = test && given?.count !== undefined ? this.value(test.value, frame) : undefined;
    const holds = test && value && passes(value, test);
    return holds === undefined ? this.choices.choose(condition ?? formula, options) : options[holds ? 0 : 1];
  }

  #name([, name, expression, local]: Form<"name">, frame: Frame): Item {
    if (!local) return this.named(expression, name, frame);
    const own = this.value(local, frame);
    if (own.kind === "unknown" && /^(true|false)$/i.test(own.name)) return own;
    if (own.kind !== "unknown") return own.name || !name ? own : { ...own, name };
    const named = name ? { ...own, name, text: unknown(name, "", own.isOpen).text } : own;
    return refined(named, this.named(expression, name, frame));
  }

  #fallback(formula: Form<"fallback">, frame: Frame): Item {
    const preferred = this.value(formula[1], frame);
    const isUnset = preferred.kind === "text" && UNSET_SETTING.test(preferred.text);
    if (isKnown(preferred) && !isUnset && preferred.text !== "") return preferred;
    const otherwise = this.value(formula[2], frame);
    if (isUnset)
      return otherwise.kind === "text" ? textItem(`${preferred.text.slice(0, -1)}:${otherwise.text}}`) : preferred;
    if (preferred.kind !== "unknown") return otherwise;
    // An argument that was given replaces the default, even if it is not known.
    if (formula[1][0] === "parameter" && !preferred.isOpen && otherwise.kind === "text") return preferred;
    const isTelling = otherwise.handle || (otherwise.kind === "text" && otherwise.text !== "");
    if (!isTelling) return otherwise.kind === "instance" && !preferred.isOpen ? otherwise : preferred;
    return (preferred.isOpen && !otherwise.handle && this.choices.choose(formula, [preferred, otherwise])) || otherwise;
  }
}

/** Undefined if that cannot be told. */
function passes({ kind, text, name }: Item, { isPart, equals }: ArgumentTest): boolean | undefined {
  if (equals !== undefined) return text.includes("{") ? undefined : text === equals;
  if (/^(\{?false\}?)?$/i.test(text)) return false;
  return isPart || kind === "text" || /^true$/i.test(name) ? true : undefined;
}

function parameter([, functionId, index, name, gathers]: Form<"parameter">, { file, given }: Frame): Item {
  const id = objectId(file, functionId);
  const values = given?.get(id);
  if (!values) return unknown(name, parameterId(id, index), true);
  if (gathers === "list") return listItem(() => values.values().slice(index));
  if (gathers === "record") return item({ kind: "record", member: (key) => values.value(key), entries: values.named });
  return values.value(...(name ? [name] : []), index) ?? NOTHING;
}
