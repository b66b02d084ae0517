// Which assignments may have given a variable its value at some place.
import { fieldKey, getOrCreate } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { BRANCHING } from "./guards.ts";
import { type Binding, type Routine, type Survey, typeAround, typeOfField } from "./survey.ts";
import type { WrittenParameter } from "./syntax.ts";

const MOST_OPTIONS = 6;
const BRANCH = /^(consequence|alternative)$|case|clause|section|arm|entry|body/;

export interface Local {
  name: string;
  routine: Routine;
  parameter?: WrittenParameter;
  /** In the order of their ends. */
  bindings: Assignment[];
}

export interface Assignment extends Binding {
  /** Given if only this member of the variable is assigned. */
  member?: string;
}

export class Locals {
  /** The assignments to each field, by its key. */
  readonly fields = new Map<string, Binding[]>();
  /** Assignments to a member of anything. */
  readonly toMembers: (Binding & { owner: SyntaxNode; member: string })[] = [];
  readonly #survey: Survey;
  readonly #variables = new Map<Routine, Map<string, Local>>();

  constructor(survey: Survey) {
    this.#survey = survey;
    const changed = new Set<Local | undefined>();
    for (const binding of survey.assignments) changed.add(this.#assign(binding));
    for (const local of changed) local?.bindings.sort((a, b) => endOf(a) - endOf(b));
  }

  find(name: string, from: Routine): Local | undefined {
    for (let routine: Routine | undefined = from; routine; routine = routine.parent) {
      const local = this.of(routine).get(name);
      if (local) return local;
    }
    return undefined;
  }

  of(routine: Routine): Map<string, Local> {
    return getOrCreate(this.#variables, routine, () => {
      const locals = new Map<string, Local>();
      for (const parameter of routine.written?.parameters() ?? [])
        locals.set(parameter.name, { name: parameter.name, routine, parameter, bindings: [] });
      for (const binding of routine.bindings) {
        const name = binding.written.name ?? binding.written.target.text;
        getOrCreate(locals, name, (): Local => ({ name, routine, bindings: [] })).bindings.push(binding);
      }
      return locals;
    });
  }

  /** Whether a node is the receiver of the method that it is in. */
  isThis(node: SyntaxNode | undefined, routine: Routine): boolean {
    const shape = node && this.#survey.reader.shape(node);
    if (!node || shape?.is === "this") return true;
    return shape?.is === "name" && this.find(shape.name, routine)?.parameter?.index === "this";
  }

  /** Gives the variable that it changes, if any. */
  #assign(binding: Binding): Local | undefined {
    const { file, reader } = this.#survey;
    const { written, routine, node } = binding;
    const shape = written.name === undefined ? reader.shape(written.target) : undefined;
    const name = written.name ?? (shape?.is === "member" || shape?.is === "name" ? shape.name : written.target.text);
    const toField = (typeKey: string | undefined): undefined => {
      if (typeKey) getOrCreate(this.fields, fieldKey(typeKey, name), () => []).push(binding);
    };
    const typeHere = (): string | undefined => typeAround(this.#survey.scopeOf(node).owner)?.key;
    if (written.fieldOf) return toField(file.objectAt(written.fieldOf)?.key);
    if (written.memberOf) return toField(written.memberOf === "module" ? file.module.key : typeHere());
    if (written.declares) return toField(typeOfField(file.objectAt(written.target))?.key);
    if (shape?.is === "member") {
      if (this.isThis(shape.owner, routine) || !shape.owner) return toField(typeHere());
      this.toMembers.push({ ...binding, owner: shape.owner, member: name });
      const local = shape.owner.children.length === 0 ? this.find(shape.owner.text, routine) : undefined;
      if (local?.routine !== routine) return undefined;
      local.bindings.push({ ...binding, member: name });
      return local;
    }
    if (shape && shape.is !== "name") return undefined;
    const local = this.find(name, routine);
    local?.bindings.push(binding);
    return local ?? toField(typeHere());
  }
}

/** A loop's variable has its value before the loop ends. */
const endOf = ({ node, written }: Binding): number =>
  written.isAhead ? node.start : (written.isEach ? (written.value ?? node) : node).end;

/** The assignments whose value a variable may have at `use`, last first; and whether it may still be as it began. */
export function reaching(local: Local, use: SyntaxNode | undefined, from: Routine): [Assignment[], boolean] {
  const isInOrder = use !== undefined && isSameRun(from, local.routine);
  const found: Assignment[] = [];
  for (let index = isInOrder ? lastBefore(local, use) : local.bindings.length - 1; index >= 0; index--) {
    const binding = local.bindings[index] as Assignment;
    const relation = relationTo(binding, isInOrder ? use : undefined);
    if (relation !== "excluded") found.push(binding);
    if (relation === "certain" || found.length === MOST_OPTIONS) return [found, false];
  }
  // A callback may run after what is assigned below it.
  return found.length === 0 && isInOrder && from !== local.routine && !local.parameter
    ? reaching(local, undefined, from)
    : [found, true];
}

/** A function literal is taken to run where it is written. */
const isSameRun = (inner: Routine | undefined, outer: Routine): boolean =>
  inner === outer || (inner !== undefined && !inner.object && isSameRun(inner.parent, outer));

function lastBefore({ bindings }: Local, { start }: SyntaxNode): number {
  let [low, high] = [0, bindings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endOf(bindings[middle] as Assignment) <= start) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function relationTo({ node, routine }: Binding, use: SyntaxNode | undefined): "certain" | "possible" | "excluded" {
  let isConditional = false;
  let inner = node;
  const holdsUse = (outer: SyntaxNode): boolean =>
    use !== undefined && outer.start <= use.start && use.end <= outer.end;
  if (holdsUse(node)) return "certain";
  for (let outer = node.parent; outer && outer !== routine.node; inner = outer, outer = outer.parent) {
    const isBranching = BRANCHING.test(outer.type);
    if (!holdsUse(outer)) isConditional ||= isBranching;
    else if (inner !== node && /^(if|switch|match|when)/.test(outer.type) && BRANCH.test(inner.role ?? inner.type))
      return "excluded";
    else break;
  }
  return isConditional ? "possible" : "certain";
}
