// Fits the cursor weights, and measures each corpus with weights that were fitted on the others.
import { readFileSync, writeFileSync } from "node:fs";
import { fileId, type Snapshot } from "@vital/model";
import { CURSOR_WEIGHTS, gatherEvidence, SIGNALS } from "@vital/retrieval";
import { openSqliteStore } from "@vital/store-sqlite";
import { type Corpus, prepareCorpora, type Task } from "./corpus.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { describe, meanRecall, measure, type Recall } from "./measure.ts";

const WEIGHTS_FILE = "packages/retrieval/src/weights.ts";
/** The corpora hold no tests and the labels no fields, so they say nothing of these signals. */
const UNFITTED = { isTest: -2, isField: -2 };
const FITTED = Object.entries(SIGNALS).filter(([name]) => !(name in UNFITTED));

async function examplesOfTask({ query, cursor, gold }: Task, snapshot: Snapshot): Promise<Example[]> {
  const outline = await snapshot.outlines([cursor]);
  const evidence = await gatherEvidence({ query, cursor: { line: cursor.line, outline }, breadth: 200 }, snapshot);
  const needed = new Set(gold.map((object) => `${fileId(object)}:${object.line}`));
  // The labels leave out what the signature names, so those objects are neither right nor wrong.
  return evidence.pool
    .filter(({ id, kind }) => kind !== "field" && id !== evidence.around?.object.id && !evidence.around?.used.has(id))
    .map((object) => ({
      features: [1, ...FITTED.map(([, signal]) => signal.measure(object, evidence))],
      isNeeded: object.kind !== "module" && needed.has(`${fileId(object)}:${object.line}`),
    }));
}

async function examplesOf(corpus: Corpus): Promise<Example[]> {
  const store = openSqliteStore(corpus.store);
  const examples = await store.read((snapshot) =>
    Promise.all(corpus.tasks.map((task) => examplesOfTask(task, snapshot))),
  );
  await store.close();
  return examples.flat();
}

function fit(examples: Example[]): Record<string, number> {
  const names = ["bias", ...FITTED.map(([name]) => name)];
  return {
    ...Object.fromEntries(fitLogistic(examples).map((weight, index) => [names[index], Number(weight.toFixed(2))])),
    ...UNFITTED,
  };
}

const corpora = prepareCorpora();
const examples = await Promise.all(corpora.map(examplesOf));
const results: Recall[] = [];
for (const [index, corpus] of corpora.entries()) {
  Object.assign(CURSOR_WEIGHTS, fit(examples.toSpliced(index, 1).flat()));
  const result = await measure(corpus);
  results.push(result);
  console.log(`${corpus.name}, held out: ${describe(result)}`);
}
console.log(`mean: ${describe(meanRecall(results))}`);

const rows = Object.entries(fit(examples.flat())).map(([name, weight]) => `  ${name}: ${weight},\n`);
const table = /(?<=CURSOR_WEIGHTS: Weights = \{\n)[^}]*/;
writeFileSync(WEIGHTS_FILE, readFileSync(WEIGHTS_FILE, "utf8").replace(table, rows.join("")));
console.log(`Wrote the weights fitted on all corpora to ${WEIGHTS_FILE}.`);
