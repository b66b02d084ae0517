export interface Example {
  features: number[];
  isNeeded: boolean;
}

const PASSES = 150;
/** Pulls each weight towards zero, so that a signal seen in few examples stays small. */
const RIDGE = 1;

/** Ridge logistic regression by coordinate descent. The first feature is the bias, and is not pulled. */
export function fitLogistic(examples: Example[]): number[] {
  const weights = new Array<number>(examples[0]?.features.length ?? 0).fill(0);
  const rows = examples.map((example) => ({ ...example, logOdds: 0 }));
  const columns = weights.map((_, column) =>
    rows.flatMap((row) => (row.features[column] ? { row, value: row.features[column] } : [])),
  );
  for (let pass = 0; pass < PASSES; pass++) {
    columns.forEach((cells, column) => {
      const weight = weights[column] ?? 0;
      let [slope, curvature] = [column === 0 ? 0 : RIDGE * weight, RIDGE];
      for (const { row, value } of cells) {
        const chance = 1 / (1 + Math.exp(-row.logOdds));
        slope += (chance - Number(row.isNeeded)) * value;
        curvature += chance * (1 - chance) * value * value;
      }
      const step = Math.max(-1, Math.min(1, -slope / curvature));
      weights[column] = weight + step;
      for (const { row, value } of cells) row.logOdds += step * value;
    });
  }
  return weights;
}
