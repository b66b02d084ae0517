// Turns a value's syntax into a formula.
import {
  type CallFormula,
  declared,
  type Expression,
  type Formula,
  type FormulaEntry,
  getOrCreate,
  isType,
  UNKNOWN,
} from "@vital/model";
import type { Lowerer } from "../facts/lowering.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { countStep } from "../syntax/limits.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { type Guard, guardIn, guardOf, isInText } from "./guards.ts";
import { type Assignment, type Local, type Locals, reaching } from "./locals.ts";
import { nameOf } from "./reader.ts";
import type { Binding, Routine, Survey } from "./survey.ts";
import type { Shape, WrittenCall, WrittenEntry } from "./syntax.ts";
import type { Triage } from "./triage.ts";

export const UNKNOWN_VALUE: Formula = ["unknown"];

const DEEPEST = 60;
const MOST_ITEMS = 1000;
const LONGEST_TEXT = 400;
/** What a request carries never decides where it goes, and may be large. */
const PAYLOADS = /^(data|json|body|headers|params|payload|files|content|schema|responses|description|summary|form)$/i;
const LOOPS = /^(for_?each|each|map|flat_?map)$/i;

export function either(options: readonly Formula[], condition?: string): Formula {
  const given = condition ? options : [...new Set(options)].filter(([form]) => form !== "nothing");
  if (given.length < 2) return given[0] ?? UNKNOWN_VALUE;
  return condition ? ["either", given, condition] : ["either", given];
}

const conditionKey = (condition: SyntaxNode, { id }: Routine): string => `${id} ${condition.text.slice(0, 60)}`;

export class Lowering {
  readonly #survey: Survey;
  readonly #locals: Locals;
  readonly #triage: Triage;
  readonly #define: (routine: Routine) => Formula;
  readonly #formulas = new Map<object, Formula>();
  readonly #callCounts = new Map<ObjectDraft, number>();
  readonly #parts = new Map<Local, boolean>();
  #depth = 0;

  /** `define` gives the formula of a function literal that is no object. */
  constructor(survey: Survey, locals: Locals, triage: Triage, define: (routine: Routine) => Formula) {
    this.#survey = survey;
    this.#locals = locals;
    this.#triage = triage;
    this.#define = define;
  }

  value(node: SyntaxNode | undefined, routine: Routine): Formula {
    return node ? this.#once(node, () => this.#lower(node, routine)) : UNKNOWN_VALUE;
  }

  /** What a variable holds at `use`, or else once its function has run. */
  local(local: Local, use: SyntaxNode | undefined, from: Routine): Formula {
    const [assignments, mayBeInitial] = reaching(local, use, from);
    const options = assignments.map((binding) => this.#once(binding, () => this.#assigned(binding, local)));
    if (mayBeInitial && local.parameter) options.push(this.#once(local, () => this.#parameter(local)));
    return this.#firstThatHolds(
      options,
      assignments.map(({ node }) => node),
      local.routine,
      use,
    );
  }

  /** What a function gives, by these of its results. */
  results(values: readonly SyntaxNode[], routine: Routine): Formula {
    return this.#firstThatHolds(
      values.map((value) => this.value(value, routine)),
      values,
      routine,
      undefined,
    );
  }

  /** An option holds under the guard of its statement. If any but the last has none, each of them may. */
  #firstThatHolds(
    all: readonly Formula[],
    places: readonly SyntaxNode[],
    routine: Routine,
    use: SyntaxNode | undefined,
  ): Formula {
    const isGiven = (_: unknown, index: number): boolean => all[index]?.[0] !== "nothing";
    const [options, statements] = [all.filter(isGiven), places.filter(isGiven)];
    const otherwise = options.at(-1);
    if (options.length < 2 || !otherwise) return either(options);
    const guards = statements
      .slice(0, options.length - 1)
      .flatMap((statement) => guardOf(statement, routine.node, use, this.#survey.reader) ?? []);
    if (guards.length < options.length - 1) return either(options.reverse());
    return guards.reduceRight(
      (rest, guard, index) => this.#guarded(guard, options[index] as Formula, rest, routine),
      otherwise,
    );
  }

  #guarded({ subject, isPresent, equals }: Guard, held: Formula, otherwise: Formula, routine: Routine): Formula {
    const { reader } = this.#survey;
    const options = isPresent ? [held, otherwise] : [otherwise, held];
    const key = conditionKey(subject, routine) + (equals === undefined ? "" : `=${equals}`);
    const shape = reader.shape(subject);
    const local = shape?.is === "name" ? this.#locals.find(shape.name, routine) : undefined;
    if (!local?.parameter || local.bindings.length > 0 || !local.routine.node) return ["either", options, key];
    const {
      name,
      routine: { id: functionId, node },
    } = local;
    const isPart = getOrCreate(this.#parts, local, () => isInText(name, node, reader));
    return ["either", options, key, { functionId, value: this.local(local, subject, routine), isPart, equals }];
  }

  bound({ written: { value, isEach, path, otherwise }, routine }: Binding): Formula {
    if (!value) return ["nothing"];
    const whole = this.value(value, routine);
    return this.#part(isEach ? ["each", whole] : whole, { path, otherwise }, routine);
  }

  /** An assignment to a member, as a call of `NAME=`. */
  assignment(binding: Binding, owner: SyntaxNode, member: string): Formula {
    const callee: Formula = ["member", this.value(owner, binding.routine), `${member}=`, UNKNOWN];
    return ["call", { id: this.#nextId(binding.routine), callee, values: [this.bound(binding)], result: UNKNOWN }];
  }

  call(node: SyntaxNode, written: WrittenCall, routine: Routine): CallFormula {
    const { callee, receiver, values, named, typeArguments, isDecorator, decorates } = written;
    const { file, reader } = this.#survey;
    const [name, scope] = [nameOf(written), this.#survey.scopeOf(node)];
    // A class's body is no function, but owns the calls in it.
    const id = this.#nextId(isType(scope.owner) ? scope : routine);
    const called = (): Expression =>
      written.lower?.(scope) ?? file.uses.calleeAt(callee.start) ?? reader.syntax.lowerValue(callee, scope);
    const isDescribed = this.#triage.described.has(node);
    const typeOf = (type: SyntaxNode): Formula => ["name", type.text, reader.syntax.lowerType(type, scope)];
    return {
      id,
      callee: !name
        ? this.value(callee, routine)
        : receiver
          ? ["member", this.value(receiver, routine), name, called()]
          : this.#name(name, called(), callee, routine),
      values: values.slice(0, MOST_ITEMS).map((value) => this.value(value, routine)),
      named: named?.length ? this.#entries(named, routine) : undefined,
      typeArguments: typeArguments?.length ? typeArguments.map(typeOf) : undefined,
      result: isDecorator || node.parent?.type.endsWith("statement") ? UNKNOWN : this.#expression(node),
      within: isDescribed || !receiver ? this.#within(routine) : undefined,
      isDescribed: isDescribed || undefined,
      mayPassRouter: (this.#triage.kept.has(node) && this.#triage.mayPassRouter(written)) || undefined,
      decorates: isDecorator ? ((decorates && file.objectAt(decorates)) ?? scope.owner).key : undefined,
    };
  }

  /** The call that a function literal is passed to. */
  passedTo({ node, parent }: Routine): [SyntaxNode, WrittenCall] | undefined {
    const { reader } = this.#survey;
    for (
      let outer = node?.parent, steps = 0;
      outer && outer !== parent?.node && steps < 4;
      outer = outer.parent, steps++
    ) {
      const call = reader.call(outer);
      if (!call) continue;
      const isPassed = [...call.values, ...(call.named ?? []).map(([, value]) => value)].some(
        (value) => reader.bare(value) === node,
      );
      return isPassed ? [outer, call] : undefined;
    }
    return undefined;
  }

  #once(key: object, lower: () => Formula): Formula {
    const known = this.#formulas.get(key);
    if (known || this.#depth > DEEPEST) return known ?? UNKNOWN_VALUE;
    countStep();
    this.#formulas.set(key, UNKNOWN_VALUE);
    this.#depth++;
    const formula = lower();
    this.#depth--;
    this.#formulas.set(key, formula);
    return formula;
  }

  #lower(node: SyntaxNode, routine: Routine): Formula {
    const { reader, routines } = this.#survey;
    const inner = routines.get(node);
    if (inner) return inner.object ? ["name", "", declared(inner.object.key)] : this.#define(inner);
    const shape = reader.shape(node);
    if (shape) return this.#shaped(shape, node, routine);
    const call = reader.call(node);
    return call ? ["call", this.call(node, call, routine)] : UNKNOWN_VALUE;
  }

  #shaped(shape: Shape, node: SyntaxNode, routine: Routine): Formula {
    const lower = (part: SyntaxNode | undefined): Formula => this.value(part, routine);
    const self = (expression: Expression): Formula => ["name", "", expression, ["this", methodAround(routine).id]];
    switch (shape.is) {
      case "text":
        return this.#text(shape.parts, routine);
      case "same":
        return lower(shape.value);
      case "either":
        return this.#choice(shape, routine);
      case "fallback":
        return ["fallback", lower(shape.preferred), lower(shape.otherwise)];
      case "name":
        return this.#name(shape.name, this.#expression(node, shape.lower), node, routine);
      case "this":
        return self(this.#expression(node));
      case "member": {
        const { lowerThis } = this.#survey.reader.syntax;
        const owner = shape.owner ? lower(shape.owner) : self(lowerThis?.(this.#survey.scopeOf(node)) ?? UNKNOWN);
        return ["member", owner, shape.name, this.#expression(node)];
      }
      case "item":
        return ["item", lower(shape.owner), lower(shape.index)];
      case "record":
        return ["record", this.#entries(shape.entries, routine)];
      case "list":
        return ["list", shape.items.slice(0, MOST_ITEMS).map(lower)];
      case "spread":
        return ["spread", lower(shape.value)];
      case "nothing":
        return ["nothing"];
    }
  }

  #choice({ options, condition }: Shape & { is: "either" }, routine: Routine): Formula {
    // An option may stand in another function.
    const values = options.map((option) => this.value(option, option ? this.#survey.routineAround(option) : routine));
    const [held, otherwise, third] = values;
    // The subject of a switch is no condition.
    return condition && held && otherwise && !third && !/switch/.test(condition.parent?.type ?? "")
      ? this.#guarded(guardIn(condition, this.#survey.reader), held, otherwise, routine)
      : either(values, condition && conditionKey(condition, routine));
  }

  /** Prose is no address. A method may stand before a path, and a query may hold anything. */
  #text(parts: readonly (string | SyntaxNode)[], routine: Routine): Formula {
    const written = parts.map((part) => (typeof part === "string" ? part : "x")).join("");
    if (written.length > LONGEST_TEXT || /^[^?]*\s/.test(written.replace(/^\w+ +|,\s+/g, ""))) return UNKNOWN_VALUE;
    const lowered = parts
      .filter((part) => part !== "")
      .map((part): Formula => (typeof part === "string" ? ["text", part] : this.value(part, routine)));
    return lowered.length === 1 && lowered[0]?.[0] === "text" ? lowered[0] : ["join", lowered];
  }

  #entries(entries: readonly WrittenEntry[], routine: Routine): FormulaEntry[] {
    return entries
      .slice(0, MOST_ITEMS)
      .map(([name, value]) => [
        name,
        PAYLOADS.test(name) && value.children.length > 2 ? UNKNOWN_VALUE : this.value(value, routine),
      ]);
  }

  #expression(node: SyntaxNode, lower: Lowerer = this.#survey.reader.syntax.lowerValue): Expression {
    return lower(node, this.#survey.scopeOf(node));
  }

  #name(name: string, expression: Expression, node: SyntaxNode, routine: Routine): Formula {
    const local = this.#locals.find(name, routine);
    const value = local && this.local(local, node, routine);
    return value && value !== UNKNOWN_VALUE ? ["name", name, expression, value] : ["name", name, expression];
  }

  #assigned(binding: Assignment, local: Local): Formula {
    const { member, node, routine, written } = binding;
    const value = this.bound(binding);
    if (member !== undefined) return ["with", this.local(local, node, routine), member, value];
    return written.appends ? ["join", [this.local(local, node, routine), value]] : value;
  }

  #parameter({ parameter, routine, name }: Local): Formula {
    if (!parameter) return UNKNOWN_VALUE;
    const { index, gathers, decorators = [] } = parameter;
    if (index === "this") return ["this", routine.id];
    const own = parameter.path ? "" : name;
    let whole: Formula = gathers
      ? ["parameter", routine.id, index, own, gathers]
      : ["parameter", routine.id, index, own];
    const [node, call] = ((parameter.isSubject ?? index === 0) && this.passedTo(routine)) || [];
    if (node && call && routine.parent) {
      if (this.#triage.described.has(node)) whole = ["given", this.value(node, routine.parent), whole];
      else if (call.receiver && LOOPS.test(nameOf(call))) whole = ["each", this.value(call.receiver, routine.parent)];
    }
    const decorator = decorators.find((each) => this.#triage.described.has(each));
    if (decorator) whole = ["fallback", this.value(decorator, routine), whole];
    if (parameter.supplier) {
      const callee: Formula = ["name", name, parameter.supplier()];
      whole = ["call", { id: this.#nextId(routine), callee, values: [], result: UNKNOWN }];
    }
    return this.#part(whole, parameter, routine);
  }

  #part(
    whole: Formula,
    { path = [], otherwise }: Pick<Binding["written"], "path" | "otherwise">,
    routine: Routine,
  ): Formula {
    const part = path.reduce((owner, name): Formula => ["member", owner, name, UNKNOWN], whole);
    return otherwise ? ["fallback", part, this.value(otherwise, routine)] : part;
  }

  #within(routine: Routine): Formula | string | undefined {
    const { parent } = routine;
    if (!parent) return undefined;
    const [node] = this.passedTo(routine) ?? [];
    if (node && this.#triage.described.has(node)) return this.value(node, parent);
    return node || !routine.object ? this.#within(parent) : routine.id;
  }

  #nextId({ owner }: Pick<Routine, "owner">): string {
    const count = getOrCreate(this.#callCounts, owner, () => 0) + 1;
    this.#callCounts.set(owner, count);
    return `${owner.key}@${count}`;
  }
}

const methodAround = (routine: Routine): Routine =>
  routine.parent && !routine.written?.name ? methodAround(routine.parent) : routine;
