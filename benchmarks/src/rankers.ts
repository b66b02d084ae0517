// The two ranking networks: what each is fitted on, and how.

import { readFileSync, writeFileSync } from "node:fs";
import { cleanQuery, type Lookup, openEnvironment, placesFor, withLookup } from "@vital/engine/evaluating";
import { seededRandom } from "@vital/evaluation";
import { fileId, groupBy, isCallable, type SearchableObject } from "@vital/model";
import {
  BREADTH,
  CandidateCache,
  CURSOR_SIGNALS,
  CURSOR_WEIGHTS,
  gatherForCursor,
  gatherForQuestion,
  objectAt,
  QUESTION_SIGNALS,
  QUESTION_WEIGHTS,
  type Signal,
  type Weights,
} from "@vital/retrieval";
import { run } from "./download.ts";
import type { Task } from "./tasks.ts";
import { type Example, logistic, softmax, type TrainingSettings, train } from "./train.ts";

/** Few of a cursor's candidates are needed, so only one in this many of the others is sampled. */
const NEGATIVE_SAMPLING = 8;
/** There are about this many labelled reports for each question. */
const QUESTION_WEIGHT = 2;

export interface Ranker {
  name: string;
  signals: string[];
  weights: Weights;
  training: TrainingSettings;
  examplesOf(task: Task, lookup: Lookup): Promise<Example[]>;
}

function neededBy({ gold }: Task): (object: SearchableObject) => boolean {
  const places = new Set(gold.map((object) => `${fileId(object)}:${object.line}`));
  return (object) => object.kind !== "module" && places.has(`${fileId(object)}:${object.line}`);
}

function inputsOf<E>(object: SearchableObject, signals: Record<string, Signal<E>>, evidence: E): Example["inputs"] {
  const values = [1, ...Object.values(signals).map(({ measure }) => measure(object, evidence))];
  return [...values.entries()].filter(([, value]) => value !== 0);
}

export const CURSOR_RANKER: Ranker = {
  name: "cursor",
  signals: Object.keys(CURSOR_SIGNALS),
  weights: CURSOR_WEIGHTS,
  training: { hiddenUnits: 16, epochs: 20, batchSize: 8, rate: 0.02, decay: 0.001, gradients: logistic },
  async examplesOf(task, { snapshot }) {
    const cursor = { line: task.cursor?.line ?? 0, outline: await snapshot.outlines(task.cursor ? [task.cursor] : []) };
    const here = objectAt(cursor);
    if (!here) return [];
    const evidence = await gatherForCursor(cleanQuery(task.query), cursor, here, BREADTH, new CandidateCache(snapshot));
    const [isNeeded, random] = [neededBy(task), seededRandom(cursor.line)];
    // The labels leave out what the signature names, so those objects are neither right nor wrong.
    return evidence.objects
      .filter(({ id }) => id !== here.id && !evidence.used.has(id))
      .filter((object) => isNeeded(object) || random() * NEGATIVE_SAMPLING < 1)
      .map((object) => ({
        inputs: inputsOf(object, CURSOR_SIGNALS, evidence),
        isNeeded: isNeeded(object),
        weight: isNeeded(object) ? 1 / task.gold.length : NEGATIVE_SAMPLING / 3,
      }));
  },
};

export const QUESTION_RANKER: Ranker = {
  name: "question",
  signals: Object.keys(QUESTION_SIGNALS),
  weights: QUESTION_WEIGHTS,
  training: { hiddenUnits: 16, epochs: 15, batchSize: 8, rate: 0.03, decay: 0.003, gradients: softmax },
  async examplesOf(task, lookup) {
    const places = await placesFor(task.query, lookup);
    const evidence = await gatherForQuestion(
      cleanQuery(task.query),
      places,
      BREADTH,
      new CandidateCache(lookup.snapshot),
    );
    const isNeeded = neededBy(task);
    // A fix's labels are only of functions, so they say nothing of other kinds.
    const isReport = task.gold.some(({ changed }) => changed);
    return evidence.objects
      .filter((object) => !isReport || isCallable(object))
      .map((object) => ({
        inputs: inputsOf(object, QUESTION_SIGNALS, evidence),
        isNeeded: isNeeded(object),
        weight: (isReport ? 1 : QUESTION_WEIGHT) / task.gold.length,
      }));
  },
};

/** A list for each task. */
export async function examplesOf(ranker: Ranker, tasks: Task[]): Promise<Example[][]> {
  const lists: Example[][] = [];
  for (const [path, own] of groupBy(tasks, ({ store }) => store)) {
    const environment = openEnvironment({ store: path });
    for (const task of own) lists.push(await withLookup(environment, (lookup) => ranker.examplesOf(task, lookup)));
    await environment.store.close();
  }
  return lists;
}

/** Replaces the weights in this process, so that contexts are ranked by them from now on. */
export function refit({ signals, weights, training }: Ranker, examples: Example[][]): void {
  const names = ["bias", ...signals];
  const { units, rows } = train(examples, names.length, training);
  const rounded = (row: number[] = []): number[] => row.map((weight) => Number(weight.toFixed(2)));
  weights.units = rounded(units);
  weights.rows = Object.fromEntries(names.map((name, index) => [name, rounded(rows[index])]));
}

export function saveWeights({ name, weights }: Ranker): string {
  const file = `packages/retrieval/src/${name}/weights.ts`;
  const rows = Object.entries(weights.rows).map(([signal, row]) => `    ${signal}: [${row.join(", ")}],\n`);
  const table = `Weights = {\n  units: [${weights.units.join(", ")}],\n  rows: {\n${rows.join("")}  },\n};\n`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/Weights = \{.*/s, table));
  run("npx", ["biome", "format", "--write", file], ".");
  return file;
}
