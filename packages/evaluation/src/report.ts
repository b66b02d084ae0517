import type { Policy } from "@vital/allocator/results";
import type { Retriever } from "@vital/engine/evaluating";
import { distinct } from "@vital/model";
import { type Estimate, estimate } from "./bootstrap.ts";
import type { Figures, Skipped } from "./task.ts";

/** Each pair differs in the one thing that it names, but for the last two, which compare whole methods. */
const ABLATIONS: [part: string, policy: Policy, against: Policy][] = [
  ["exact de-duplication", "dedup", "fragments"],
  ["quotient alone", "quotient", "fragments"],
  ["quotient, if bounded", "quotient-bounded", "bounded"],
  ["bounded rendering alone", "bounded", "fragments"],
  ["bounded rendering, with the quotient", "quotient-bounded", "quotient"],
  ["views by worth per token", "no-companions", "quotient-bounded"],
  ["companions", "graph", "no-companions"],
  ["graph distance for line distance", "graph", "line-distance"],
  ["the default, against the paper's", "graph", "paper"],
  ["the default, against fragments", "graph", "fragments"],
];

/** What a policy is run under. */
export interface Setting {
  retriever: Retriever;
  budget: number;
}

export interface Measurement extends Setting {
  policy: Policy;
  figures: Figures;
}

export interface Outcome {
  task: string;
  measurements: Measurement[];
  checks?: Record<string, boolean>;
}

export type Estimates = Record<string, Estimate>;

export interface Table extends Setting {
  policies: { policy: Policy; figures: Estimates }[];
  /** The first policy's figures minus the second's, task by task. */
  ablations: { part: string; policy: Policy; against: Policy; figures: Estimates }[];
}

export interface Report {
  /** How many every policy ran on. */
  tasks: number;
  /** Where the gold set comes from. */
  gold: string;
  /** The model that wrote the answers, if any. */
  model?: string;
  tables: Table[];
  /** For each check of the tasks themselves, how many it holds for. */
  checks: Record<string, number>;
  skipped: Skipped[];
  outcomes: Outcome[];
}

function estimatesOf(rows: Figures[]): Estimates {
  const names = distinct(rows.flatMap(Object.keys));
  return Object.fromEntries(names.map((name) => [name, estimate(rows.flatMap((row) => row[name] ?? []))]));
}

const subtract = (a: Figures, b: Figures): Figures =>
  Object.fromEntries(Object.entries(a).flatMap(([name, value]) => (name in b ? [[name, value - (b[name] ?? 0)]] : [])));

export function tabulate(outcomes: Outcome[], { retriever, budget }: Setting, policies: Policy[]): Table {
  const figuresOf = ({ measurements }: Outcome, policy: Policy): Figures =>
    measurements.find((one) => one.retriever === retriever && one.budget === budget && one.policy === policy)
      ?.figures ?? {};
  const paired = ABLATIONS.filter(([, ...pair]) => pair.every((policy) => policies.includes(policy)));
  const under = (policy: Policy): Figures[] => outcomes.map((outcome) => figuresOf(outcome, policy));
  const gains = (policy: Policy, against: Policy): Figures[] =>
    outcomes.map((outcome) => subtract(figuresOf(outcome, policy), figuresOf(outcome, against)));
  return {
    retriever,
    budget,
    policies: policies.map((policy) => ({ policy, figures: estimatesOf(under(policy)) })),
    ablations: paired.map(([part, policy, against]) => ({
      part,
      policy,
      against,
      figures: estimatesOf(gains(policy, against)),
    })),
  };
}

export function countChecks(outcomes: Outcome[]): Report["checks"] {
  const names = distinct(outcomes.flatMap(({ checks = {} }) => Object.keys(checks)));
  return Object.fromEntries(names.map((name) => [name, outcomes.filter(({ checks }) => checks?.[name]).length]));
}
