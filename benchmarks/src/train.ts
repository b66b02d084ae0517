// Fits a table of weights by gradient descent, with Adam's step sizes.

import { seededRandom } from "@vital/evaluation";
import { inBatches, sum } from "@vital/model";

const MOMENTUM = 0.9;
const SQUARES_MOMENTUM = 0.999;
const FIRST_SPREAD = 0.5;

/** One object that a task's pool holds. */
export interface Example {
  /** The signals that are not zero, by row. Row 0 is the bias. */
  inputs: [row: number, value: number][];
  isNeeded: boolean;
  weight: number;
}

export interface Recipe {
  hiddenUnits: number;
  passes: number;
  tasksAStep: number;
  rate: number;
  /** Pulls each weight towards zero, so that a signal seen in few examples stays small. */
  decay: number;
  /** How a task's loss changes with each of its examples' scores. */
  slopes(scores: number[], examples: Example[]): number[];
}

/** Makes each score the log-odds that its object is needed. */
export const logistic: Recipe["slopes"] = (scores, examples) =>
  examples.map(
    ({ isNeeded, weight }, index) => weight * (1 / (1 + Math.exp(-(scores[index] ?? 0))) - Number(isNeeded)),
  );

/** Makes a task's objects compete for a chance of 1. */
export const softmax: Recipe["slopes"] = (scores, examples) => {
  const odds = scores.map(Math.exp);
  const needs = examples.map(({ isNeeded, weight }) => (isNeeded ? weight : 0));
  const scale = sum(needs) / sum(odds);
  return odds.map((own, index) => own * scale - (needs[index] ?? 0));
};

/** The weights lie in one array: each row's columns, and then one more row for the units. */
class Table {
  readonly values: Float64Array;
  readonly #width: number;
  readonly #units: number;

  constructor(rows: number, hiddenUnits: number, random: () => number) {
    this.#width = 1 + hiddenUnits;
    this.#units = rows * this.#width;
    this.values = Float64Array.from({ length: this.#units + this.#width }, (_, cell) =>
      cell % this.#width === 0 ? 0 : (random() - 0.5) * FIRST_SPREAD,
    );
  }

  sumsOf({ inputs }: Example): Float64Array {
    const sums = new Float64Array(this.#width);
    for (const [row, value] of inputs) addScaled(sums, 0, this.values, row * this.#width, value, this.#width);
    return sums;
  }

  /** How much of each column's sum reaches the score. */
  gatesOf(sums: Float64Array): Float64Array {
    return sums.map((total, column) => (column === 0 ? 1 : total > 0 ? (this.values[this.#units + column] ?? 0) : 0));
  }

  addSlopes(gradient: Float64Array, examples: Example[], slopesOf: Recipe["slopes"]): void {
    const passes = examples.map((example) => {
      const sums = this.sumsOf(example);
      return { example, sums, gates: this.gatesOf(sums) };
    });
    const scores = passes.map(({ sums, gates }) =>
      sums.reduce((total, own, column) => total + own * (gates[column] ?? 0), 0),
    );
    const slopes = slopesOf(scores, examples);
    passes.forEach(({ example, sums, gates }, index) => {
      const slope = slopes[index] ?? 0;
      for (const [row, value] of example.inputs)
        addScaled(gradient, row * this.#width, gates, 0, slope * value, this.#width);
      addScaled(
        gradient,
        this.#units,
        sums.map((total) => Math.max(0, total)),
        0,
        slope,
        this.#width,
      );
    });
  }

  get rows(): number[][] {
    return inBatches([...this.values], this.#width);
  }
}

function addScaled(
  to: Float64Array,
  at: number,
  from: Float64Array,
  start: number,
  scale: number,
  count: number,
): void {
  for (let index = 0; index < count; index++)
    to[at + index] = (to[at + index] as number) + scale * (from[start + index] as number);
}

export function train(tasks: Example[][], rowCount: number, recipe: Recipe): { units: number[]; rows: number[][] } {
  const random = seededRandom();
  const table = new Table(rowCount, recipe.hiddenUnits, random);
  const { values } = table;
  const [means, squares] = [new Float64Array(values.length), new Float64Array(values.length)];
  const shuffled = (): Example[][] =>
    tasks
      .map((task) => ({ task, place: random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ task }) => task);
  const batches = Array.from({ length: recipe.passes }, () => inBatches(shuffled(), recipe.tasksAStep)).flat();

  batches.forEach((batch, step) => {
    const gradient = values.map((weight, cell) => (cell === 0 ? 0 : weight * recipe.decay * batch.length));
    for (const examples of batch) table.addSlopes(gradient, examples, recipe.slopes);
    // Both averages start at zero, and are scaled up for that.
    const warmUp = Math.sqrt(1 - SQUARES_MOMENTUM ** (step + 1)) / (1 - MOMENTUM ** (step + 1));
    const rate = recipe.rate * (1 - step / batches.length) * warmUp;
    gradient.forEach((slope, cell) => {
      const mean = MOMENTUM * (means[cell] as number) + (1 - MOMENTUM) * slope;
      const square = SQUARES_MOMENTUM * (squares[cell] as number) + (1 - SQUARES_MOMENTUM) * slope ** 2;
      [means[cell], squares[cell]] = [mean, square];
      values[cell] = (values[cell] as number) - (rate * mean) / (Math.sqrt(square) + Number.EPSILON);
    });
  });
  const { rows } = table;
  return { units: rows.pop()?.slice(1) ?? [], rows };
}
