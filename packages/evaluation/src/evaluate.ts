import { POLICIES, type Policy } from "@vital/allocator/results";
import type { VitalOptions } from "@vital/engine";
import type { Retriever } from "@vital/engine/evaluating";
import { distinct } from "@vital/model";
import { Checkouts } from "./data-sets/checkouts.ts";
import { repoBenchSuite } from "./data-sets/repobench.ts";
import { type Description, repoClassBenchSuite } from "./data-sets/repoclassbench.ts";
import { repoExecSuite, type SandboxSettings } from "./data-sets/repoexec/suite.ts";
import { type ClientSettings, openModelClient } from "./generation/model-client.ts";
import { maskedSuite } from "./masks/masked-suite.ts";
import type { Report } from "./report.ts";
import { type Plan, runSuite } from "./run.ts";
import { ScratchIndexes } from "./scratch-index.ts";
import type { Suite } from "./task.ts";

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

export interface Options extends Partial<Omit<Plan, "client">> {
  model?: ClientSettings;
}

/** Takes a subject, or a way to make a suite of one's own. */
export async function evaluate(
  subject: Subject | ((scratchIndexes: ScratchIndexes) => Promise<Suite>),
  { model, ...options }: Options = {},
): Promise<Report> {
  const isRepoBench = "suite" in subject && subject.suite === "repobench";
  const plan: Plan = {
    ...options,
    policies: distinct(options.policies ?? (model ? WITH_A_MODEL : EVERY_POLICY)),
    retrievers: distinct<Retriever>(options.retrievers ?? [isRepoBench ? "words" : "vital"]),
    budgets: distinct(options.budgets ?? [BUDGET]),
    encoding: options.encoding ?? "cl100k_base",
    client: model && (await openModelClient(model, options.signal)),
  };
  const scratchIndexes = new ScratchIndexes();
  try {
    const suite = await ("suite" in subject ? suiteOf(subject, plan, scratchIndexes) : subject(scratchIndexes));
    return await runSuite(suite, plan);
  } finally {
    await scratchIndexes.close();
  }
}

async function suiteOf(subject: Subject, plan: Plan, scratchIndexes: ScratchIndexes): Promise<Suite> {
  const { tasks = MASKED_TASKS, seed, signal } = plan;
  if (subject.suite === "masked") return maskedSuite({ ...subject, tasks, seed }, scratchIndexes.open());
  if (subject.suite === "repobench") return repoBenchSuite(subject.files, scratchIndexes.open());
  const checkouts = new Checkouts(subject.repos, scratchIndexes);
  if (subject.suite === "repoclassbench") return repoClassBenchSuite(subject.files, checkouts, subject.description);
  return repoExecSuite(subject.files, checkouts, subject.sandbox, signal);
}
