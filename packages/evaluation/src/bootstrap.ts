import { mean } from "./evidence.ts";
import { seededRandom } from "./random.ts";

const RESAMPLES = 2000;
const TAIL = 0.025;

export interface Estimate {
  mean: number;
  /** The ends of a 95% interval. */
  low: number;
  high: number;
  /** How many tasks have the figure. */
  tasks: number;
}

/** A percentile bootstrap over tasks. For a paired comparison, give it each task's difference. */
export function estimate(values: number[]): Estimate {
  const random = seededRandom();
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let total = 0;
    for (let drawn = 0; drawn < values.length; drawn++) total += values[Math.floor(random() * values.length)] as number;
    return total / values.length;
  }).sort();
  const outside = RESAMPLES * TAIL;
  const [low, high] = [means[outside], means[RESAMPLES - 1 - outside]] as [number, number];
  return { mean: mean(values), low, high, tasks: values.length };
}
