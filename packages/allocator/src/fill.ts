import type { Selection } from "./selection.ts";
import type { View } from "./views.ts";

/** What a view adds for each token, over the best of its object's smaller views and of showing nothing. */
function worthPerToken(view: View, smaller: View[]): number {
  const gains = [{ worth: 0, estimate: 0 }, ...smaller].map(
    ({ worth, estimate }) => (view.worth - worth) / Math.max(view.estimate - estimate, 1),
  );
  return Math.min(...gains);
}

/** Offers views in order of worth per token, after the smallest view of each required object. */
export function fill(selection: Selection, viewsByCandidate: View[][], limit: number): void {
  for (const [smallest] of viewsByCandidate) if (smallest?.candidate.required) selection.offer(smallest, limit);
  const steps = viewsByCandidate.flatMap((views) =>
    views.map((view, index) => ({ view, gain: worthPerToken(view, views.slice(0, index)) })),
  );
  for (const { view } of steps.sort((a, b) => b.gain - a.gain)) selection.offer(view, limit);
}
