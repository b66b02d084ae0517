// Runs every policy on each task of a suite.

import type { Encoding, Policy } from "@vital/allocator/results";
import { comparePolicies, type Retriever } from "@vital/engine/evaluating";
import { distinctFiles, VitalError } from "@vital/model";
import { evidenceIn } from "./evidence.ts";
import type { Writer } from "./generation/writer.ts";
import { shuffled } from "./random.ts";
import { countChecks, type Measurement, type Outcome, type Report, type Setting, tabulate } from "./report.ts";
import { Shelf } from "./shelf.ts";
import { type Entry, type Skipped, type Suite, type Task, Unusable } from "./task.ts";

export interface Plan {
  policies: Policy[];
  retrievers: Retriever[];
  budgets: number[];
  objectCap?: number;
  encoding: Encoding;
  /** How many tasks to draw. By default, all are run. */
  tasks?: number;
  seed?: number;
  writer?: Writer;
  /** A folder that keeps each finished task, so that another run need not repeat it. */
  out?: string;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  onSkip?(skipped: Skipped): void;
}

const settingsOf = ({ retrievers, budgets }: Plan): Setting[] =>
  retrievers.flatMap((retriever) => budgets.map((budget) => ({ retriever, budget })));

export async function runSuite({ gold, entries, unread }: Suite, plan: Plan): Promise<Report> {
  const { policies, tasks = entries.length, writer } = plan;
  const finish = finisherFor(plan);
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
      outcomes.push(await finish(entry));
    } catch (error) {
      if (error instanceof Unusable) skip({ task: entry.id, reason: error.message });
      else throw stoppedAt(entry, error, plan);
    }
  }
  if (outcomes.length === 0) {
    const [first] = skipped;
    throw new VitalError(
      "failure",
      `No task could be run${first ? `. The first, ${first.task}: ${first.reason}` : "."}`,
    );
  }
  const tables = settingsOf(plan).map((setting) => tabulate(outcomes, setting, policies));
  const model = writer?.name;
  return { tasks: outcomes.length, gold, model, tables, checks: countChecks(outcomes), skipped, outcomes };
}

function finisherFor(plan: Plan): (entry: Entry) => Promise<Outcome> {
  const { out, policies, objectCap, encoding, writer } = plan;
  const finish = async ({ id, setUp }: Entry): Promise<Outcome> => {
    const task = await setUp();
    const measurements: Measurement[] = [];
    for (const setting of settingsOf(plan)) measurements.push(...(await measure(task, setting, plan)));
    return { task: id, measurements, checks: task.checks };
  };
  if (out === undefined) return finish;
  const shelf = new Shelf(out, "Give --out a folder that you can write to.");
  const conditions = [settingsOf(plan), policies, objectCap, encoding, writer?.fingerprint];
  return (entry) => shelf.keep([entry.id, entry.fingerprint, conditions], () => finish(entry));
}

async function measure(task: Task, setting: Setting, plan: Plan): Promise<Measurement[]> {
  const { workbench, gold, assignment } = task;
  const { policies, objectCap, encoding, writer } = plan;
  const conditions = { ...setting, policies, objectCap, encoding };
  const { candidates, contexts } = await comparePolicies(task, conditions, workbench.environment);
  const files = await workbench.read((snapshot) => snapshot.files(distinctFiles(gold)));
  const answers = assignment && (await writer?.answer(contexts.map(({ text }) => assignment.prompt(text))));
  const measurements: Measurement[] = [];
  for (const [index, context] of contexts.entries()) {
    const judged = answers?.[index] && (await assignment?.judge(answers[index]));
    const figures = { ...evidenceIn(context, gold, files, candidates), ...judged };
    measurements.push({ ...setting, policy: policies[index] as Policy, figures });
  }
  return measurements;
}

/** Says what is kept, since that decides whether to run it again. */
function stoppedAt({ id }: Entry, cause: unknown, { out, writer, signal }: Plan): unknown {
  if (!signal?.aborted && !(cause instanceof VitalError)) return cause;
  const why = cause instanceof VitalError && !signal?.aborted ? cause.message : "It was interrupted.";
  const kept = out !== undefined ? `Finished tasks are kept in ${out}` : writer && "The model's answers are cached";
  const remedy = kept ? ` ${kept}: the same command goes on from here.` : "";
  return new VitalError("failure", `Stopped at task ${id}. ${why}${remedy}`, { cause });
}
