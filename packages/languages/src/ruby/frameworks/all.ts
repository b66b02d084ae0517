import { type Expression, groupBy } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { BuiltInTypes } from "../built-ins.ts";
import { isInClassBody } from "../constants.ts";
import { nameOfCall } from "../syntax.ts";
import { actionPack } from "./action-pack.ts";
import { actionView } from "./action-view.ts";
import { activeRecord } from "./active-record.ts";
import { activeSupport } from "./active-support.ts";
import { associations } from "./associations.ts";
import { callbacks } from "./callbacks.ts";
import { factories } from "./factories.ts";
import type { Framework, Lowering } from "./framework.ts";
import { jobs } from "./jobs.ts";
import { kernel } from "./kernel.ts";
import { specs } from "./specs.ts";

export const FRAMEWORKS: readonly Framework[] = [
  kernel,
  activeSupport,
  activeRecord,
  associations,
  callbacks,
  actionPack,
  actionView,
  jobs,
  specs,
  factories,
];

export const FRAMEWORK_TYPES: BuiltInTypes = Object.assign({}, ...FRAMEWORKS.map(({ types }) => types));

export const LIBRARY_METHODS: ReadonlySet<string> = new Set(
  FRAMEWORKS.flatMap(({ methods }) => methods?.split(/\s+/) ?? []),
);

/** Makes the look-up of the rules for a call. */
function rulesIn<Rule>(tables: (Readonly<Record<string, Rule>> | undefined)[]): (call: SyntaxNode) => Rule[] {
  const entries = tables
    .flatMap((table) => Object.entries(table ?? {}))
    .flatMap(([names, rule]) => names.split(/\s+/).map((name) => ({ name, rule })));
  const byName = groupBy(entries, ({ name }) => name);
  return (call) => {
    const name = nameOfCall(call)?.text ?? "";
    const prefix = name.slice(0, name.indexOf("_") + 1);
    const found = byName.get(name) ?? (prefix ? byName.get(`${prefix}*`) : undefined) ?? [];
    return [...(byName.get("*") ?? []), ...found].map(({ rule }) => rule);
  };
}

const callRules = rulesIn(FRAMEWORKS.map(({ calls }) => calls));
const macroRules = rulesIn(FRAMEWORKS.map(({ macros }) => macros));
const resultRules = rulesIn(FRAMEWORKS.map(({ results }) => results));
const receiverRules = rulesIn(FRAMEWORKS.map(({ receivers }) => receivers));

/** Whether a framework has visited the call's parts. */
export function visitFrameworkCall(call: SyntaxNode, scope: Scope, lower: Lowering): boolean {
  const isMacro = !call.field("receiver") && isInClassBody(scope);
  return [...(isMacro ? macroRules(call) : []), ...callRules(call)].some((rule) => rule(call, scope, lower) === true);
}

export function frameworkResult(
  call: SyntaxNode,
  scope: Scope,
  lower: Lowering,
  asDeclared: Lazy,
): Expression | undefined {
  for (const rule of resultRules(call)) {
    const result = rule(call, scope, lower, asDeclared);
    if (result) return result;
  }
  return undefined;
}

export function frameworkReceiver(receiver: SyntaxNode | undefined, scope: Scope): SyntaxNode | undefined {
  if (receiver?.type !== "call" && receiver?.type !== "identifier") return receiver;
  return receiverRules(receiver)[0]?.(receiver, scope) ?? receiver;
}
