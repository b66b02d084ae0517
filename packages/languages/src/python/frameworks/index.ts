// All the frameworks, merged for look-ups.
import { type Expression, getOrCreate } from "@vital/model";
import type { SyntaxNode } from "../../syntax/node.ts";
import { containers } from "./containers.ts";
import { djangoModels } from "./django-models.ts";
import { djangoQueries } from "./django-queries.ts";
import { djangoViews } from "./django-views.ts";
import { factoryBoy, isFactory, productOr } from "./factory-boy.ts";
import type { CallSite, ClassSite, Framework, FunctionSite, Site, Table } from "./framework.ts";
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

const CLASS_VISITORS = FRAMEWORKS.flatMap(({ visitClass }) => visitClass ?? []);
const FUNCTION_VISITORS = FRAMEWORKS.flatMap(({ visitFunction }) => visitFunction ?? []);
const MODULE_VISITORS = FRAMEWORKS.flatMap(({ visitModule }) => visitModule ?? []);

export function showClass(site: ClassSite): void {
  for (const visit of CLASS_VISITORS) visit(site);
}

export function showFunction(site: FunctionSite): void {
  for (const visit of FUNCTION_VISITORS) visit(site);
}

export function showModule(site: Site): void {
  for (const visit of MODULE_VISITORS) visit(site);
}

/** `name` is the last name of what is called. */
export function showCall(name: string, call: CallSite): void {
  const rules = USES.get(name);
  if (rules) for (const record of rules) record(call);
}

export function frameworkResult(name: string, call: CallSite, usual: Expression): Expression {
  const rules = RESULTS.get(name);
  if (!rules) return isFactory(name) ? productOr(usual) : usual;
  return rules.reduce((result, rule) => rule(call, result) ?? result, usual);
}

export const frameworkMember = (node: SyntaxNode, name: string, usual: Expression): Expression =>
  MEMBERS.get(name)?.reduce((value, rule) => rule(node, value), usual) ?? usual;
