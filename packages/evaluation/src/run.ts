// Runs every policy on each task of a suite.

import type { Encoding, Policy } from "@vital/allocator/results";
import { comparePolicies, type Retriever } from "@vital/engine/evaluating";
import { distinctFiles, VitalError } from "@vital/model";
import { DiskCache } from "./disk-cache.ts";
import { evidenceIn } from "./evidence.ts";
import type { ModelClient } from "./generation/model-client.ts";
import { shuffled } from "./random.ts";
import { countChecks, type Measurement, type Outcome, type Report, type Setting, tabulate } from "./report.ts";
import { type Entry, type Skipped, type Suite, type Task, UnusableTask } from "./task.ts";

export interface Plan {
  policies: Policy[];
  retrievers: Retriever[];
  budgets: number[];
  objectCap?: number;
  encoding: Encoding;
  /** How many tasks to draw. By default, all are run. */
  tasks?: number;
  seed?: number;
  client?: ModelClient;
  /** A folder that keeps each finished task, so that another run need not repeat it. */
  out?: string;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  onSkip?(skipped: Skipped): void;
}

const settingsOf = ({ retrievers, budgets }: Plan): Setting[] =>
  retrievers.flatMap((retriever) => budgets.map((budget) => ({ retriever, budget })));

export async function runSuite({ gold, entries, unread }: Suite, plan: Plan): Promise<Report> {
  const { policies, tasks = entries.length, client } = plan;
  const runTask = taskRunner(plan);
  const outcomes: Outcome[] = [];
  const skipped: Skipped[] = [];
  const skip = (task: Skipped): void => {
    skipped.push(task);
    plan.onSkip?.(task);
  };

  unread.forEach(skip);
  for (const entry of tasks < entries.length ? shuffled(entries, plan.seed) : entries) {
    if (outcomes.length === tasks) break;
    plan.onProgress?.(outcomes.length, Math.min(tasks, entries.length + unread.length - skipped.length));
    try {
      plan.signal?.throwIfAborted();
      outcomes.push(await runTask(entry));
    } catch (error) {
      if (error instanceof UnusableTask) skip({ task: entry.id, reason: error.message });
      else throw stoppedAt(entry, error, plan);
    }
  }
  if (outcomes.length === 0) {
    const why = skipped[0] ? ` The first, ${skipped[0].task}: ${skipped[0].reason}` : "";
    throw new VitalError("failure", `No task could be run.${why}`);
  }
  const tables = settingsOf(plan).map((setting) => tabulate(outcomes, setting, policies));
  const model = client?.name;
  return { tasks: outcomes.length, gold, model, tables, checks: countChecks(outcomes), skipped, outcomes };
}

function taskRunner(plan: Plan): (entry: Entry) => Promise<Outcome> {
  const { out, policies, objectCap, encoding, client } = plan;
  const runTask = async ({ id, setUp }: Entry): Promise<Outcome> => {
    const task = await setUp();
    const measurements: Measurement[] = [];
    for (const setting of settingsOf(plan)) measurements.push(...(await measure(task, setting, plan)));
    return { task: id, measurements, checks: task.checks };
  };
  if (out === undefined) return runTask;
  const cache = new DiskCache(out, "Give --out a folder that you can write to.");
  const conditions = [settingsOf(plan), policies, objectCap, encoding, client?.fingerprint];
  return (entry) => cache.getOrCompute([entry.id, entry.fingerprint, conditions], () => runTask(entry));
}

async function measure(task: Task, setting: Setting, plan: Plan): Promise<Measurement[]> {
  const { scratch, gold, assignment } = task;
  const { policies, objectCap, encoding, client } = plan;
  const conditions = { ...setting, policies, objectCap, encoding };
  const { candidates, contexts } = await comparePolicies(task, conditions, scratch.environment);
  const files = await scratch.read((snapshot) => snapshot.files(distinctFiles(gold)));
  const answers = assignment && (await client?.answer(contexts.map(({ text }) => assignment.prompt(text))));
  const measurements: Measurement[] = [];
  for (const [index, context] of contexts.entries()) {
    const judged = answers?.[index] && (await assignment?.judge(answers[index]));
    const figures = { ...evidenceIn(context, gold, files, candidates), ...judged };
    measurements.push({ ...setting, policy: policies[index] as Policy, figures });
  }
  return measurements;
}

/** Says what is kept, since that decides whether to run it again. */
function stoppedAt({ id }: Entry, cause: unknown, { out, client, signal }: Plan): unknown {
  if (!signal?.aborted && !(cause instanceof VitalError)) return cause;
  const why = cause instanceof VitalError && !signal?.aborted ? cause.message : "It was interrupted.";
  const kept = out !== undefined ? `Finished tasks are kept in ${out}` : client && "The model's answers are cached";
  const remedy = kept ? ` ${kept}: the same command goes on from here.` : "";
  return new VitalError("failure", `Stopped at task ${id}. ${why}${remedy}`, { cause });
}
