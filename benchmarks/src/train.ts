// Fits a network with one hidden layer, by gradient descent with Adam.

import { seededRandom } from "@vital/evaluation";
import { inBatches, sum } from "@vital/model";

const MOMENTUM = 0.9;
const SQUARES_MOMENTUM = 0.999;
const INITIAL_SPREAD = 0.5;

/** One of a task's candidates. */
export interface Example {
  /** The signals that are not zero, by row. Row 0 is the bias. */
  inputs: [row: number, value: number][];
  isNeeded: boolean;
  weight: number;
}

export interface TrainingSettings {
  hiddenUnits: number;
  epochs: number;
  batchSize: number;
  rate: number;
  /** Pulls each weight towards zero, so that a signal seen in few examples stays small. */
  decay: number;
  /** How a task's loss changes with each of its examples' scores. */
  gradients(scores: number[], examples: Example[]): number[];
}

/** Makes each score the log-odds that its object is needed. */
export const logistic: TrainingSettings["gradients"] = (scores, examples) =>
  examples.map(
    ({ isNeeded, weight }, index) => weight * (1 / (1 + Math.exp(-(scores[index] ?? 0))) - Number(isNeeded)),
  );

/** Makes the scores of a task's objects a probability distribution. */
export const softmax: TrainingSettings["gradients"] = (scores, examples) => {
  const odds = scores.map(Math.exp);
  const needs = examples.map(({ isNeeded, weight }) => (isNeeded ? weight : 0));
  const scale = sum(needs) / sum(odds);
  return odds.map((own, index) => own * scale - (needs[index] ?? 0));
};

/** The weights lie in one array: each row's columns, and then one more row for the units. */
class Network {
  readonly values: Float64Array;
  readonly #width: number;
  readonly #units: number;

  constructor(rows: number, hiddenUnits: number, random: () => number) {
    this.#width = 1 + hiddenUnits;
    this.#units = rows * this.#width;
    this.values = Float64Array.from({ length: this.#units + this.#width }, (_, cell) =>
      cell % this.#width === 0 ? 0 : (random() - 0.5) * INITIAL_SPREAD,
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

  addGradients(gradient: Float64Array, examples: Example[], gradientsOf: TrainingSettings["gradients"]): void {
    const passes = examples.map((example) => {
      const sums = this.sumsOf(example);
      return { example, sums, gates: this.gatesOf(sums) };
    });
    const scores = passes.map(({ sums, gates }) =>
      sums.reduce((total, own, column) => total + own * (gates[column] ?? 0), 0),
    );
    const gradients = gradientsOf(scores, examples);
    passes.forEach(({ example, sums, gates }, index) => {
      const slope = gradients[index] ?? 0;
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

export function train(
  tasks: Example[][],
  rowCount: number,
  training: TrainingSettings,
): { units: number[]; rows: number[][] } {
  const random = seededRandom();
  const network = new Network(rowCount, training.hiddenUnits, random);
  const { values } = network;
  const [means, squares] = [new Float64Array(values.length), new Float64Array(values.length)];
  const shuffled = (): Example[][] =>
    tasks
      .map((task) => ({ task, place: random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ task }) => task);
  const batches = Array.from({ length: training.epochs }, () => inBatches(shuffled(), training.batchSize)).flat();

  batches.forEach((batch, step) => {
    const gradient = values.map((weight, cell) => (cell === 0 ? 0 : weight * training.decay * batch.length));
    for (const examples of batch) network.addGradients(gradient, examples, training.gradients);
    // Both averages start at zero, and are scaled up for that.
    const warmUp = Math.sqrt(1 - SQUARES_MOMENTUM ** (step + 1)) / (1 - MOMENTUM ** (step + 1));
    const rate = training.rate * (1 - step / batches.length) * warmUp;
    gradient.forEach((slope, cell) => {
      const mean = MOMENTUM * (means[cell] as number) + (1 - MOMENTUM) * slope;
      const square = SQUARES_MOMENTUM * (squares[cell] as number) + (1 - SQUARES_MOMENTUM) * slope ** 2;
      [means[cell], squares[cell]] = [mean, square];
      values[cell] = (values[cell] as number) - (rate * mean) / (Math.sqrt(square) + Number.EPSILON);
    });
  });
  const { rows } = network;
  return { units: rows.pop()?.slice(1) ?? [], rows };
}
