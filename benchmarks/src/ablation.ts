// Every policy, under both retrievers, on tasks whose gold set does not come from Vital's graph.
import { join } from "node:path";
import {
  describeReport,
  type Entry,
  entriesFor,
  evaluate,
  type GoldObject,
  type LabelledTask,
  type Options,
} from "@vital/evaluation";
import { corporaWith, downloadCorpus, labelRows } from "./corpus.ts";

const TASK_SETS = {
  masked: { file: "tasks.jsonl", form: "masked", gold: "The gold set is what the compiler says that each body used." },
  questions: { file: "questions.jsonl", form: "whole", gold: "The questions and their gold sets are model-labelled." },
} as const;

export async function ablate(set: keyof typeof TASK_SETS, options: Options): Promise<string[]> {
  const { file, form, gold } = TASK_SETS[set];
  const report = await evaluate(async (scratchIndexes) => {
    const entries: Entry[] = [];
    for (const name of corporaWith(file)) {
      const { folder, repos } = downloadCorpus(name, form);
      const scratch = scratchIndexes.open();
      await scratch.fill(repos.map((repo) => join(folder, repo.name)));
      if (set === "masked") entries.push(...(await entriesFor(labelRows<LabelledTask>(name, file), scratch)));
      else {
        for (const task of labelRows<{ query: string; gold: GoldObject[] }>(name, file)) {
          entries.push({ id: task.query, fingerprint: name, setUp: async () => ({ ...task, scratch }) });
        }
      }
    }
    return { gold, entries, unread: [] };
  }, options);
  return describeReport(report);
}
