import { groupBy } from "@vital/model";
import { estimateFrame } from "./render.ts";
import type { Selection } from "./selection.ts";
import type { View } from "./views.ts";

/** With fewer tokens left than this, only so many more views are tried. */
const NEARLY_FULL = 40;
const MOST_REFUSALS = 60;

/** The offer of a view, with what it adds for each token. */
interface Step {
  view: View;
  gain: number;
}

/** The least worth that each token of a view must add, once `spent` tokens are used. */
export type Threshold = (view: View, spent: number) => number;

/** What a view adds for each token, over the best of its object's smaller views and of showing nothing. */
function stepTo(view: View, smaller: View[]): Step {
  const gains = [{ worth: 0, estimate: 0 }, ...smaller].map(
    ({ worth, estimate }) => (view.worth - worth) / Math.max(view.estimate - estimate, 1),
  );
  return { view, gain: Math.min(...gains) };
}

/** A file's brief views share the cost of one heading, so each gain is capped at that of their best group. */
function sharingHeading(steps: Step[]): Step[] {
  const taken = new Map<string, View>();
  const [first] = steps as [Step];
  let [worth, tokens, best] = [0, estimateFrame(first.view.candidate.object), 0];
  for (const { view } of steps) {
    const before = taken.get(view.candidate.object.id);
    if (before && before.size > view.size) continue;
    taken.set(view.candidate.object.id, view);
    worth += view.worth - (before?.worth ?? 0);
    tokens += view.estimate - (before?.estimate ?? 0);
    best = Math.max(best, worth / tokens);
  }
  return steps.map(({ view, gain }) => ({ view, gain: Math.min(gain, best) }));
}

const bestFirst = (steps: Step[]): Step[] => steps.sort((a, b) => b.gain - a.gain);

/** Offers views in order of worth per token, after the smallest view of each required object. */
export function fill(selection: Selection, viewsByCandidate: View[][], tokens: number, threshold?: Threshold): void {
  for (const [smallest] of viewsByCandidate) if (smallest?.candidate.required) selection.offer(smallest, tokens);
  const steps = bestFirst(
    viewsByCandidate.flatMap((views) => views.map((view, size) => stepTo(view, views.slice(0, size)))),
  );
  const briefByFile = groupBy(
    steps.filter(({ view }) => view.isBrief),
    ({ view }) => view.candidate.source.key,
  );
  const priced = [...[...briefByFile.values()].flatMap(sharingHeading), ...steps.filter(({ view }) => !view.isBrief)];
  let refusals = 0;
  for (const { view, gain } of bestFirst(priced)) {
    if (refusals > MOST_REFUSALS) break;
    if (threshold && gain < threshold(view, selection.tokens)) continue;
    if (!selection.offer(view, tokens) && tokens - selection.tokens < NEARLY_FULL) refusals++;
  }
}
