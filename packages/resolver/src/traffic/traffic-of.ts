// What one file serves and requests.
import {
  type Body,
  type Call,
  folderOf,
  foldersUp,
  isOpen,
  parseId,
  type Resolution,
  type Site,
  type Traffic,
  withoutHoles,
} from "@vital/model";
import type { Declared, SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { givenAs, UNKNOWN_ARGUMENTS } from "./arguments.ts";
import { type Effect, type Effects, type Fact, revised } from "./effects.ts";
import { Interpreter } from "./interpreter.ts";
import { declarationRules, methodRule, recognised } from "./libraries.ts";
import { applyRule } from "./rule-call.ts";
import { definitionOf } from "./wrappers.ts";

/** Whether a call of this object may be a request, though nothing at the call suggests one. */
export function isWrapperMethod({ file, declaration }: Declared): boolean {
  const formula = declaration.kind === "method" ? file.formulas?.get(declaration.key) : undefined;
  return formula?.[0] === "function" && formula[1].readsFields === true;
}

export interface TrafficSources extends Pick<Body, "sites" | "wiring"> {
  /** Calls of methods whose receiver may settle an address. */
  wrapperCalls: Call[];
  unexported: ReadonlyMap<string, Declared>;
  addCall(fromKey: string, to: string, line: number): void;
}

export function trafficOf(file: SurfaceIndex, sources: TrafficSources, types: Evaluation): Traffic {
  const { sites = [], wiring = [], wrapperCalls, unexported } = sources;
  if (sites.length + wiring.length + wrapperCalls.length === 0) return { wiring: [], requests: [] };
  let run = new Interpreter(types, file, unexported);
  function effectsOf(from: string, line: number, work: (effects: Effects) => void): Effect[] {
    const effects: Effects = { owner: run.unit(file, from), line, list: [] };
    try {
      run.forEachChoice(() => work(effects), effects.list);
    } catch (error) {
      // Values that nest too deeply for the stack cost their site, and not the index.
      if (!(error instanceof RangeError)) throw error;
      run = new Interpreter(types, file, unexported);
    }
    return effects.list;
  }
  const lines = new Set(
    sites.flatMap(([, line, [form, call]]) =>
      form === "call" ? `${line} ${call.callee[call.callee[0] === "member" ? 2 : 1]}` : [],
    ),
  );
  const unseen = wrapperCalls.filter(([, line, name]) => !lines.has(`${line} ${name}`));
  const effects = revised([
    ...sites.map((site) => effectsOf(site[0], site[1], (effects) => runSite(site, file, effects, run))),
    ...unseen.map((call) => effectsOf(call[0], call[1], (effects) => runOnReceiver(call, file, effects, run))),
  ]);
  for (const { fact, caller } of effects)
    if (caller && fact.is === "route" && fact.line) sources.addCall(parseId(caller).key, fact.handler, fact.line);
  const facts = effects.map(({ fact }) => fact);
  const traffic: Traffic = { wiring: [...wiring], requests: [] };
  for (const fact of facts.filter(isComplete)) {
    if (fact.is !== "request") traffic.wiring.push(fact);
    else traffic.requests.push((({ is: _, ...request }) => request)(fact));
  }
  return traffic;
}

/** With what is known of the file. Undefined if it has no traffic. */
export function placedTraffic(traffic: Traffic, file: SurfaceIndex, types: Evaluation): Resolution["traffic"] {
  if (traffic.wiring.length + traffic.requests.length === 0) return undefined;
  return { ...traffic, project: projectOf(file, types), isTest: types.world.isTestPath(file.path) };
}

function runSite([from, , formula]: Site, file: SurfaceIndex, effects: Effects, run: Interpreter): void {
  const frame = { file };
  if (formula[0] === "call") {
    run.invoke(formula[1], frame, effects);
    // The next call of a chain then finds this one's value, and does not go all the way back.
    if (formula[1].callee[0] === "member" && formula[1].callee[1][0] === "call") run.value(formula[1].callee[1], frame);
  } else if (formula[0] === "member")
    run.member(run.value(formula[1], frame), formula[2], formula[3], frame, false, effects);
  else if (formula[0] === "name") {
    const occasion = { call: { id: from }, frame, given: givenAs([]), receiver: undefined, effects };
    for (const rule of declarationRules(formula[1], file)) applyRule(rule, occasion, run);
  }
}

function runOnReceiver([from, , name, callee]: Call, file: SurfaceIndex, effects: Effects, run: Interpreter): void {
  if (callee[0] !== "member") return;
  const frame = { file };
  const receiver = run.named(callee[1], "", frame);
  if (methodRule(recognised(receiver, file), name, file)) return;
  const definition =
    receiver.instance && definitionOf(run.member(receiver, name, callee, frame, true), UNKNOWN_ARGUMENTS);
  if (definition)
    run.wrappers.call(definition, { call: { id: from }, frame, given: UNKNOWN_ARGUMENTS, receiver, effects });
}

/** What only a caller can settle is the caller's. A guess with nothing in it is nobody's. */
function isComplete(fact: Fact): boolean {
  if (fact.is === "mount") return !isOpen(fact.prefix) || withoutHoles(fact.prefix) !== "";
  if (fact.is !== "request" && fact.is !== "route") return true;
  // A queue whose name is not known may still be bound to an exchange.
  if (fact.is === "route" && fact.protocol === "topic" && !isOpen(fact.path)) return true;
  if (fact.is === "request" && fact.handler) return true;
  if (/\w/.test(withoutHoles(fact.path)) || /\{@|\$\{/.test(fact.path)) return true;
  return (
    !isOpen(fact.path) &&
    (fact.is === "route" ? !fact.path.includes("{") || fact.path.includes("/") : !fact.isTentative || fact.path === "/")
  );
}

function projectOf({ repo, path }: SurfaceIndex, { world }: Evaluation): string {
  const folders = world.remember(`projects ${repo}`, () => new Set([...world.manifests(repo).keys()].map(folderOf)));
  return foldersUp(folderOf(path)).find((folder) => folders.has(folder)) ?? "";
}
