// Every policy, under both retrievers, on tasks whose gold does not come from Vital's graph.
import { join } from "node:path";
import {
  describeReport,
  type Entry,
  entriesFor,
  evaluate,
  type Gold,
  type LabelledTask,
  type Options,
} from "@vital/evaluation";
import { corporaWith, downloadCorpus, labelRows } from "./corpus.ts";

const TASK_SETS = {
  masked: { file: "tasks.jsonl", form: "masked", gold: "The gold is what the compiler says that each body used." },
  questions: { file: "questions.jsonl", form: "whole", gold: "The questions and their gold are model-labelled." },
} as const;

export async function ablate(set: keyof typeof TASK_SETS, options: Options): Promise<string[]> {
  const { file, form, gold } = TASK_SETS[set];
  const report = await evaluate(async (workbenches) => {
    const entries: Entry[] = [];
    for (const name of corporaWith(file)) {
      const { folder, repos } = downloadCorpus(name, form);
      const workbench = workbenches.open();
      await workbench.fill(repos.map((repo) => join(folder, repo.name)));
      if (set === "masked") entries.push(...(await entriesFor(labelRows<LabelledTask>(name, file), workbench)));
      else {
        for (const task of labelRows<{ query: string; gold: Gold[] }>(name, file)) {
          entries.push({ id: task.query, fingerprint: name, setUp: async () => ({ ...task, workbench }) });
        }
      }
    }
    return { gold, entries, unread: [] };
  }, options);
  return describeReport(report);
}
