import type { SearchableObject } from "@vital/model";
import type { ScoreMap } from "./score-map.ts";

const REASONS_GIVEN = 3;
const LEAST_REASON = 0.2;

/** One feature of an object, for or against showing it. */
export interface Signal<Evidence> {
  /** From 0 to about 1. */
  measure(object: SearchableObject, evidence: Evidence): number;
  /** What `--explain` says when it counts. A signal without one is only a prior. */
  reason?: string;
}

/**
 * A row for each signal, and one for the bias. The first column adds to the score directly. Each further column is a
 * hidden unit, which adds to it, times its weight in `units`, only when its sum is above zero.
 */
export interface Weights {
  units: number[];
  rows: Record<string, number[]>;
}

type ScoreMapName<Evidence> = { [K in keyof Evidence]: Evidence[K] extends ScoreMap ? K : never }[keyof Evidence];

export interface Score {
  total: number;
  reasons(): string[];
}

/** Measures an object by its votes in one of the evidence's maps. Each further vote adds less. */
export const votedSignal = <Evidence>(
  map: ScoreMapName<Evidence>,
  reason?: string,
  keyOf = ({ id }: SearchableObject): string => id,
): Signal<Evidence> => ({
  measure: (object, evidence) => Math.sqrt(Math.min((evidence[map] as ScoreMap).get(keyOf(object)) ?? 0, 2)),
  reason,
});

/** 1 for a hundred. */
export const magnitude = (count = 0): number => Math.log10(1 + count) / 2;

export function scorer<Evidence>(
  signals: Record<string, Signal<Evidence>>,
  { units, rows }: Weights,
  evidence: Evidence,
): (object: SearchableObject) => Score {
  const inputs = Object.entries(signals).map(([name, signal]) => ({ ...signal, row: rows[name] ?? [] }));
  return (object) => {
    const values = inputs.map(({ measure }) => measure(object, evidence));
    const sums = [...(rows.bias ?? [0])];
    inputs.forEach(({ row }, index) => {
      const value = values[index];
      if (value)
        for (let column = 0; column < row.length; column++)
          sums[column] = (sums[column] ?? 0) + value * (row[column] ?? 0);
    });
    const gates = sums.map((total, column) => (column === 0 ? 1 : total > 0 ? (units[column - 1] ?? 0) : 0));
    const through = (row: number[]): number =>
      row.reduce((total, weight, column) => total + weight * (gates[column] ?? 0), 0);
    const reasons = (): string[] =>
      inputs
        .map(({ reason = "", row }, index) => ({ reason, part: (values[index] ?? 0) * through(row) }))
        .filter(({ reason, part }) => reason && part >= LEAST_REASON)
        .sort((a, b) => b.part - a.part)
        .slice(0, REASONS_GIVEN)
        .map(({ reason }) => reason);
    return { total: through(sums), reasons };
  };
}
