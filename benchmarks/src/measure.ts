import { openVital } from "@vital/engine";
import { fileId, linesIn, sum } from "@vital/model";
import type { Corpus } from "./corpus.ts";

const SMALL_OBJECT_LINES = 40;

export interface Recall {
  /** The share of needed objects whose name's line is shown. */
  found: number;
  /** The share of the small ones that are shown nine tenths or more. */
  whole: number;
  tokens: number;
}

const mean = (values: number[]): number => sum(values) / values.length;

export function meanRecall(results: Recall[]): Recall {
  const meanOf = (figure: keyof Recall): number =>
    mean(results.map((result) => result[figure]).filter(Number.isFinite));
  return { found: meanOf("found"), whole: meanOf("whole"), tokens: meanOf("tokens") };
}

export async function measure({ store, tasks }: Corpus): Promise<Recall> {
  const vital = openVital({ store });
  const results: Recall[] = [];
  for (const { query, cursor, gold } of tasks) {
    const { items, tokens } = await vital.context({ query, at: `${fileId(cursor)}:${cursor.line}` });
    const shown = new Set(
      items.flatMap(({ object, lines }) => lines.flatMap(linesIn).map((line) => `${fileId(object)}:${line}`)),
    );
    const rows = gold.map((object) => {
      const isShown = (line: number): number => Number(shown.has(`${fileId(object)}:${line}`));
      const found = isShown(object.line);
      const isSmall = object.end - object.start < SMALL_OBJECT_LINES;
      return {
        found,
        whole: isSmall ? found * Number(mean(linesIn([object.start, object.end]).map(isShown)) >= 0.9) : NaN,
        tokens,
      };
    });
    results.push(meanRecall(rows));
  }
  await vital.close();
  return meanRecall(results);
}

export function describe({ found, whole, tokens }: Recall): string {
  return `found ${(100 * found).toFixed(1)}%, whole ${(100 * whole).toFixed(1)}%, ${Math.round(tokens)} tokens`;
}
