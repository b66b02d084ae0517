import { type Context, openVital } from "@vital/engine";
import { fileId, groupBy, linesIn, type SourceFile, splitLines, sum } from "@vital/model";
import { openSqliteStore } from "@vital/store-sqlite";
import type { Gold, Suite, Task } from "./tasks.ts";

const SMALL_OBJECT_LINES = 40;
const WHOLE = 0.9;

export interface Recall {
  /** The share of needed objects whose name's line is shown. */
  found: number;
  /** The share whose needed lines are shown too: those that a fix changed, or else all of a small object's. */
  whole: number;
  tokens: number;
}

export interface Result {
  suite: Suite;
  recall: Recall;
}

const mean = (values: number[]): number => sum(values) / values.length;

export function meanRecall(results: Recall[]): Recall {
  const meanOf = (figure: keyof Recall): number =>
    mean(results.map((result) => result[figure]).filter(Number.isFinite));
  return { found: meanOf("found"), whole: meanOf("whole"), tokens: meanOf("tokens") };
}

function recallOf({ items, tokens }: Context, gold: Gold[], files: SourceFile[]): Recall {
  const shown = new Set(
    items.flatMap(({ object, lines }) => lines.flatMap(linesIn).map((line) => `${fileId(object)}:${line}`)),
  );
  const rows = gold.map((object): Recall => {
    const source = splitLines(files.find((file) => fileId(file) === fileId(object))?.text ?? "");
    const isShown = (line: number): number => Number(shown.has(`${fileId(object)}:${line}`));
    const { start, end, changed = end - start < SMALL_OBJECT_LINES ? linesIn([start, end]) : [] } = object;
    const needed = changed.filter((line) => source[line - 1]?.trim());
    const found = isShown(object.line);
    return { found, whole: needed.length > 0 ? found * Number(mean(needed.map(isShown)) >= WHOLE) : NaN, tokens };
  });
  return meanRecall(rows);
}

/** The mean over the tasks. */
export async function measure(tasks: Task[], budget?: number | "auto"): Promise<Recall> {
  const results: Recall[] = [];
  for (const [path, own] of groupBy(tasks, ({ store }) => store)) {
    const [vital, store] = [openVital({ store: path }), openSqliteStore(path)];
    for (const { query, cursor, gold } of own) {
      const context = await vital.context({ query, at: cursor && `${fileId(cursor)}:${cursor.line}`, budget });
      results.push(recallOf(context, gold, await store.read((snapshot) => snapshot.files(gold))));
    }
    await Promise.all([vital.close(), store.close()]);
  }
  return meanRecall(results);
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const describe = ({ found, whole, tokens }: Recall): string =>
  `found ${percent(found)}, whole ${percent(whole)}, ${Math.round(tokens)} tokens`;

export function printMeans(results: Result[], condition: string): void {
  for (const [set, own] of groupBy(results, ({ suite }) => suite.set)) {
    console.log(`${set}, ${condition}`);
    for (const { suite, recall } of own)
      console.log(`  ${suite.name}, ${suite.tasks.length} tasks: ${describe(recall)}`);
    console.log(`  mean: ${describe(meanRecall(own.map(({ recall }) => recall)))}`);
  }
}
