import { POLICIES, type Policy } from "@vital/allocator/results";
import type { VitalOptions } from "@vital/engine";
import type { Retriever } from "@vital/engine/evaluating";
import { distinct } from "@vital/model";
import { openWriter, type WriterSettings } from "./generation/writer.ts";
import type { Report } from "./report.ts";
import { type Plan, runSuite } from "./run.ts";
import { Sandbox, type SandboxSettings } from "./sandbox/sandbox.ts";
import { Checkouts } from "./suites/checkouts.ts";
import { maskedSuite } from "./suites/masked.ts";
import { repoBenchSuite } from "./suites/repobench.ts";
import { type Description, repoClassBenchSuite } from "./suites/repoclassbench.ts";
import { repoExecSuite } from "./suites/repoexec.ts";
import type { Suite } from "./task.ts";
import { Workbenches } from "./workbench.ts";

const MASKED_TASKS = 100;
const BUDGET = 4096;
/** From the plainest to the default. */
const EVERY_POLICY: Policy[] = [...POLICIES.filter((policy) => policy !== "graph"), "graph"];
/** Each policy costs a model's answers. */
const WITH_A_MODEL: Policy[] = ["fragments", "graph"];

export type Subject =
  | { suite: "masked"; sources: string[]; options: VitalOptions }
  | { suite: "repobench"; files: string[] }
  | { suite: "repoclassbench"; files: string[]; repos: string; description: Description }
  | { suite: "repoexec"; files: string[]; repos: string; sandbox?: SandboxSettings };

export interface Options extends Partial<Omit<Plan, "writer">> {
  model?: WriterSettings;
}

/** Takes a subject, or a way to make a suite of one's own. */
export async function evaluate(
  subject: Subject | ((workbenches: Workbenches) => Promise<Suite>),
  { model, ...options }: Options = {},
): Promise<Report> {
  const isRepoBench = "suite" in subject && subject.suite === "repobench";
  const plan: Plan = {
    ...options,
    policies: distinct(options.policies ?? (model ? WITH_A_MODEL : EVERY_POLICY)),
    retrievers: distinct<Retriever>(options.retrievers ?? [isRepoBench ? "words" : "vital"]),
    budgets: distinct(options.budgets ?? [BUDGET]),
    encoding: options.encoding ?? "cl100k_base",
    writer: model && (await openWriter(model, options.signal)),
  };
  const workbenches = new Workbenches();
  try {
    return await runSuite(
      await ("suite" in subject ? suiteOf(subject, plan, workbenches) : subject(workbenches)),
      plan,
    );
  } finally {
    await workbenches.close();
  }
}

async function suiteOf(subject: Subject, plan: Plan, workbenches: Workbenches): Promise<Suite> {
  const { tasks = MASKED_TASKS, seed, signal } = plan;
  if (subject.suite === "masked") return maskedSuite({ ...subject, tasks, seed }, workbenches.open());
  if (subject.suite === "repobench") return repoBenchSuite(subject.files, workbenches.open());
  const checkouts = new Checkouts(subject.repos, workbenches);
  if (subject.suite === "repoclassbench") return repoClassBenchSuite(subject.files, checkouts, subject.description);
  return repoExecSuite(subject.files, checkouts, subject.sandbox && (await Sandbox.open(subject.sandbox, signal)));
}
