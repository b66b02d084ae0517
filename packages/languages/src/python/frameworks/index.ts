// All the frameworks, merged for look-ups.
import { type Expression, getOrCreate } from "@vital/model";
import type { SyntaxNode } from "../../syntax/node.ts";
import { lastNameOf } from "../arguments.ts";
import { containers } from "./containers.ts";
import { djangoModels } from "./django-models.ts";
import { djangoQueries } from "./django-queries.ts";
import { djangoViews } from "./django-views.ts";
import { factoryBoy, isFactory, productOr } from "./factory-boy.ts";
import type { CallSite, Framework, Table } from "./framework.ts";
import { peewee } from "./peewee.ts";
import { pytest } from "./pytest.ts";
import { records } from "./records.ts";
import { sqlalchemy } from "./sqlalchemy.ts";
import { tortoise } from "./tortoise.ts";
import { wrappers } from "./wrappers.ts";

export const FRAMEWORKS: readonly Framework[] = [
  containers,
  djangoModels,
  djangoQueries,
  djangoViews,
  factoryBoy,
  peewee,
  pytest,

  records,
  sqlalchemy,
  tortoise,
  wrappers,
];

function byName<T>(tableOf: (framework: Framework) => Table<T> | undefined): Map<string, T[]> {
  const rules = new Map<string, T[]>();
  for (const [names, rule] of FRAMEWORKS.flatMap((framework) => Object.entries(tableOf(framework) ?? {}))) {
    for (const name of names.split(" ")) getOrCreate(rules, name, () => []).push(rule);
  }
  return rules;
}

const RESULTS = byName(({ results }) => results);
const MEMBERS = byName(({ members }) => members);
const USES = byName(({ uses }) => uses);

export function frameworkResult(call: CallSite, usual: Expression): Expression {
  const name = lastNameOf(call.node);
  for (const rule of RESULTS.get(name) ?? []) {
    const result = rule(call, usual);
    if (result) return result;
  }
  return isFactory(name) && call.node.first?.type !== "call" ? productOr(usual) : usual;
}

export const frameworkMember = (node: SyntaxNode, name: string, usual: Expression): Expression =>
  MEMBERS.get(name)?.reduce((value, rule) => rule(node, value), usual) ?? usual;

export function recordFrameworkUses(name: string, call: CallSite): void {
  for (const record of USES.get(name) ?? []) record(call);
}
