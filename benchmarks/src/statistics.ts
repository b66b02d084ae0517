export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;

export const median = (values: number[]): number => quantile(values, 0.5);

export const describeLatency = (milliseconds: number[]): string =>
  `median ${median(milliseconds).toFixed(0)} ms, 95th percentile ${quantile(milliseconds, 0.95).toFixed(0)} ms`;
