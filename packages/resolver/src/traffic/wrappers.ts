// A function that hands what it is given to a client is itself a client.
import {
  type Address,
  distinctBy,
  type Formula,
  type FunctionFormula,
  getOrCreate,
  inAnyImplementation,
  isOpen,
  joinPaths,
  objectId,
  parameterId,
  withoutHoles,
} from "@vital/model";
import type { SurfaceIndex } from "../catalog.ts";
import { Choices } from "./choices.ts";
import { constructorOf } from "./declared.ts";
import { type Effects, type Fact, revised } from "./effects.ts";
import { type Frame, framed, type Given, type Interpretation, type Item, type Target } from "./item.ts";
import { frameworksOf, isRouter, isUsedIn, recognised } from "./libraries.ts";
import { around, isHalfBuilt, type Occasion } from "./rule-call.ts";

const DEEPEST = 6;
/** A call that may be more requests than this says little of any. */
const MOST_REQUESTS = 32;
const MOST_INNER = 12;

export interface Definition {
  id: string;
  formula: FunctionFormula | undefined;
  frame: Frame;
  /** Whether it is an interface's method, so that some other function runs. */
  isAbstract: boolean;
}

/** Of overloads, the first that can take as many arguments. */
export function definitionOf({ target, kind, id }: Item, given: Given): Definition | undefined {
  if (!target) return undefined;
  const fits = ({ declaration: { value } }: Target["declared"][number]): boolean =>
    value?.[0] === "function" && value[1].parameters.length - Number(value[1].extendsFirst ?? 0) === given.count;
  const of = target.declared.find(fits) ?? target.declared[0];
  const written = target.formula ?? of?.file.formulas?.get(of.declaration.key);
  const own = written?.[0] === "function" ? written[1] : undefined;
  const formula = kind === "class" && of ? constructorOf(of.file, of.declaration.key) : own;
  const frame = of && of.file !== target.frame.file ? { ...target.frame, file: of.file } : target.frame;
  const key = formula?.id ?? of?.declaration.key;
  const isAbstract = of?.file.declarations.get(of.declaration.parent ?? "")?.declaration.kind === "interface";
  return { id: key ? objectId(frame.file, key) : id, formula, frame, isAbstract };
}

/** Holes differ in name from one function to the next. */
function shapeOf(fact: Fact): string {
  const plain = (pattern: string): string => pattern.replace(/(?<!\$)\{\??[\w.-]*\}/g, "{}");
  if (fact.is === "request") return [fact.protocol, plain(fact.method), plain(fact.path), fact.handler].join();
  return fact.is === "route" ? [fact.protocol, plain(fact.method), plain(fact.path)].join() : JSON.stringify(fact);
}

const saysSomething = (path: string): boolean => withoutHoles(path) !== "" || path.includes("${");

/** `post("/path")` posts, even if its method is lost on the way through its options, and so looks like the default. */
function methodOf({ protocol, method }: Address, given: Given): string {
  const isLost = protocol === "http" && (method === "GET" || !method) && /^(post|put|patch|delete)$/i.test(given.name);
  return isLost && given.value(0)?.text.startsWith("/") ? given.name.toUpperCase() : method;
}

/** A literal in a wrapper only adapts the function that the wrapper is given. */
function adapted(handler: string, wrapper: string, given: Given): string {
  if (handler !== wrapper && !handler.startsWith(`${wrapper}.`)) return handler;
  const run = given
    .values()
    .find((value) => value.kind === "function" || (value.kind === "unknown" && value.handler()));
  return run?.handler()?.id ?? handler;
}

export class Wrappers {
  readonly #run: Interpretation;
  readonly #alone = new Map<Formula, Effects>();
  /** The functions that are being run. */
  readonly #running = new Set<string>();

  constructor(run: Interpretation) {
    this.#run = run;
  }

  /** Adds what the function does with these arguments, and would not do without. Says whether it reached an endpoint. */
  call({ id, formula, frame }: Definition, { given, receiver, effects }: Occasion & { effects: Effects }): boolean {
    if (!formula?.calls || this.#running.size >= DEEPEST || this.#running.has(id)) return false;
    const inside = framed(frame, id, given, receiver);
    this.#running.add(id);
    const byThemselves = formula.calls.map((call) => this.#byItself(call, frame.file, effects));
    const alone = revised(byThemselves.map(({ list }) => list));
    // Most functions that are given an address pass it to no client.
    const calls = formula.calls.filter((_, index) => byThemselves[index]?.mayAct || isHalfBuilt(receiver));
    if (calls.length > 0) effects.mayAct = true;
    const bound = revised(calls.map((call) => this.#effectsOf(call, inside, effects).list));
    this.#running.delete(id);
    const shapes = new Set(alone.map(({ fact }) => shapeOf(fact)));
    const requests = alone.flatMap(({ fact }) => (fact.is === "request" && saysSomething(fact.path) ? fact : []));
    const isSettled = (line: Fact): boolean => line.is === "route" && !isOpen(line.path + line.method);
    for (const { fact } of bound) {
      const isHandedOver =
        fact.is === "route" && fact.handler !== effects.owner.id && !alone.some((own) => isSettled(own.fact));
      if (shapes.has(shapeOf(fact)) && !isHandedOver) continue;
      if (fact.is === "route") effects.list.push({ fact: { ...fact, handler: adapted(fact.handler, id, given) } });
      else if (fact.is !== "request") effects.list.push({ fact });
      else if (effects.list.length < MOST_REQUESTS) {
        const all = [...requests.map(({ method, path }) => ({ method, path })), ...(fact.inner ?? [])];
        const inner = distinctBy(all, ({ method, path }) => `${method} ${path}`).slice(0, MOST_INNER);
        effects.list.push({ fact: { ...fact, method: methodOf(fact, given), ...(inner.length > 0 && { inner }) } });
      }
    }
    return bound.some(({ fact }) => "path" in fact && /\w/.test(withoutHoles(fact.path)));
  }

  /** Mounts what a function adds to the routers that it is given. */
  passRouters({ id, isAbstract }: Definition, occasion: Occasion & { effects: Effects }): void {
    const { given, receiver, effects, frame } = occasion;
    const mount = (index: number | "this", { id: parent, path }: { id: string; path: string }): void => {
      const own = parameterId(id, index);
      for (const child of [own, (isAbstract && inAnyImplementation(own)) || []].flat())
        effects.list.push({ fact: { is: "mount", parent, prefix: joinPaths(path), child } });
    };
    const { file } = frame;
    for (const [index, value] of [...given.values().entries(), ["this", receiver] as const]) {
      const router = value && recognised(value, file);
      if (router?.handle?.id && isRouter(router)) mount(index, router.handle);
    }
    const isNested = frameworksOf(file).some((framework) => framework.isNested && isUsedIn(file, framework));
    const block = !receiver && isNested && occasion.call.within ? around(occasion, this.#run) : undefined;
    if (block?.id) mount("this", block);
  }

  #effectsOf(call: Formula, frame: Frame, { owner, line }: Effects): Effects {
    const effects = { owner, line, list: [] };
    if (call[0] === "call") this.#run.nested(() => this.#run.invoke(call[1], frame, effects), undefined);
    return effects;
  }

  #byItself(call: Formula, file: SurfaceIndex, { owner, line }: Effects): Effects {
    return getOrCreate(this.#alone, call, () => {
      const [outer, all]: [Choices, Effects] = [this.#run.choices, { owner, line, list: [] }];
      this.#alone.set(call, all);
      this.#run.choices = new Choices();
      this.#run.choices.runAll(() => {
        const { list, mayAct } = this.#effectsOf(call, { file }, all);
        all.mayAct ||= mayAct || list.length > 0;
        return all.list.push(...list) < MOST_REQUESTS;
      }, all.list);
      this.#run.choices = outer;
      // If the steps ran out, nothing can be told.
      all.mayAct ||= this.#run.nested(() => false, true);
      return all;
    });
  }
}
