import {
  type Body,
  type Call,
  distinct,
  type Expression,
  getOrCreate,
  type References,
  UNKNOWN,
  type Usage,
  type Use,
} from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Lazy } from "./variable.ts";

const OBJECT_FORMS: ReadonlySet<string> = new Set([
  "declared",
  "name",
  "import",
  "member",
  "extended",
  "union",
  "first",
  "overloads",
  "stored",
  "field",
]);

/** Calling one of these may run a wrapped function, or an instance's call operator. */
const HOLDER_FORMS: ReadonlySet<string> = new Set([
  "call",
  "new",
  "await",
  "instance",
  "self",
  "contents",
  "functions",
]);

export interface CallDetails {
  /** The arguments, where they decide which overload is called. */
  values?: () => Expression[];
  /** Whether it is written to skip overrides, as `super.f()` is. */
  isSuper?: boolean;
}

interface CallDraft extends CallDetails {
  from: string;
  line: number;
  /** The offset of its name. */
  start: number;
  name: string;
  /** Whether it is written as a member of something. */
  hasReceiver: boolean;
  callee: Lazy;
}

interface UseDraft {
  from: string;
  line: number;
  target: Lazy;
  written: string | undefined;
  /** Given if it is a bare name. Whether that is a local variable is known only once the file is walked. */
  name: SyntaxNode | undefined;
  scope: { isLocal(name: SyntaxNode): boolean };
}

/** Whether it may be an indexed object. A parameter or a call's result is not one. */
function mayBeObject(target: Expression): boolean {
  return target[0] === "member" ? target[1][0] !== "external" : OBJECT_FORMS.has(target[0]);
}

/** The references and calls of a file that is being walked. */
export class Uses {
  readonly #references: Record<Usage, Map<string, Lazy[]>> = { import: new Map(), type: new Map(), value: new Map() };
  readonly #uses: UseDraft[] = [];
  readonly #calls: CallDraft[] = [];
  #callsByStart: Map<number, CallDraft> | undefined;

  addReference(from: string, usage: Usage, target: Lazy): void {
    getOrCreate(this.#references[usage], from, () => []).push(target);
  }

  addUse(use: UseDraft): void {
    this.#uses.push(use);
  }

  addCall(call: CallDraft): void {
    this.#calls.push(call);
  }

  get calls(): readonly Pick<CallDraft, "name" | "start">[] {
    return this.#calls;
  }

  /** What the call whose name is at this offset calls. Ask only once the file is walked. */
  calleeAt(start: number): Expression | undefined {
    this.#callsByStart ??= new Map(this.#calls.toReversed().map((call) => [call.start, call]));
    return this.#callsByStart.get(start)?.callee();
  }

  finish(): Pick<Body, "references" | "uses" | "calls"> {
    const uses = this.#uses.map((use) => this.#toUse(use)).filter((use) => use !== undefined);
    const references: References[] = [];
    for (const usage of ["import", "type", "value"] as const) {
      for (const [from, sources] of this.#references[usage]) {
        const targets = distinct(sources.map((source) => source()).filter(mayBeObject));
        if (targets.length > 0) references.push([from, usage, targets]);
      }
    }
    return { references, uses, calls: this.#calls.map(toCall).filter((call) => call !== undefined) };
  }

  /** A local variable stands for its value, but assigning to it writes no field, and its lines are not the field's. */
  #toUse({ from, line, target: lower, written, name, scope }: UseDraft): Use | undefined {
    const target = lower();
    if (!mayBeObject(target)) return undefined;
    if (!name || !scope.isLocal(name))
      return written === undefined ? [from, line, target] : [from, line, target, written];
    if (written !== undefined) return undefined;
    // One that is unpacked or imported has the name of what it holds.
    if (isNamed(target, name.text)) return [from, line, target];
    this.addReference(from, "value", () => target);
    return undefined;
  }
}

function isNamed(target: Expression, name: string): boolean {
  const own = target[0] === "member" ? target[2] : target[0] === "declared" ? target[1] : "";
  return own === name || own.endsWith(`.${name}`);
}

/** A method of an unknown receiver is kept, because it may be any method of that name. A callback is not. */
function toCall({ from, line, name, hasReceiver, callee: lower, values, isSuper }: CallDraft): Call | undefined {
  const callee = lower();
  const isHolder = HOLDER_FORMS.has(callee[0]);
  if (!isHolder && !mayBeObject(callee))
    return hasReceiver && callee === UNKNOWN ? [from, line, name, callee] : undefined;
  const called = isHolder ? "" : hasReceiver ? name : ownName(callee, name);
  if (isSuper) return [from, line, called, callee, values?.() ?? [], true];
  return values ? [from, line, called, callee, values()] : [from, line, called, callee];
}

/** An import may be called by another name than its own. A variable's name says nothing of what it holds. */
function ownName(callee: Expression, written: string): string {
  if (callee[0] !== "member") return written;
  if (callee[1][0] === "import") return callee[2] === "default" ? written : callee[2];
  return callee[2] === written ? written : "";
}
