import { type Expression, groupBy } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { nameOfCall } from "../syntax.ts";
import { containers } from "./containers.ts";
import { doctrine } from "./doctrine.ts";
import { eloquent } from "./eloquent.ts";
import type { Framework, Lowering } from "./framework.ts";
import { laravel } from "./laravel.ts";
import { pest } from "./pest.ts";

export const FRAMEWORKS: readonly Framework[] = [containers, eloquent, laravel, doctrine, pest];

/** Makes the look-up of the rules for a call. */
function rulesIn<Rule>(tables: (Readonly<Record<string, Rule>> | undefined)[]): (call: SyntaxNode) => Rule[] {
  const entries = tables
    .flatMap((table) => Object.entries(table ?? {}))
    .flatMap(([names, rule]) => names.split(/\s+/).map((name) => ({ name: name.toLowerCase(), rule })));
  const byName = groupBy(entries, ({ name }) => name);
  return (call) => byName.get(nameOfCall(call))?.map(({ rule }) => rule) ?? [];
}

const callRules = rulesIn(FRAMEWORKS.map(({ calls }) => calls));
const resultRules = rulesIn(FRAMEWORKS.map(({ results }) => results));
const PREFIX = new RegExp(
  `^(?:${FRAMEWORKS.flatMap(({ prefixes }) => prefixes?.split(" ") ?? []).join("|")})(?=[A-Z])`,
);

export const prefixOf = (method: string): string | undefined => PREFIX.exec(method)?.[0];

/** Whether a framework has visited the call's parts. */
export const visitFrameworkCall = (call: SyntaxNode, scope: Scope, lower: Lowering): boolean =>
  callRules(call).some((rule) => rule(call, scope, lower) === true);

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
