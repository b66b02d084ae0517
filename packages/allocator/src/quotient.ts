import { fileId, groupBy, type LocatedFragment, type Omission, toCodeObject } from "@vital/model";
import type { Candidate } from "./candidate.ts";
import { Source } from "./source.ts";

/** How fast worth falls with rank, for a retriever that gives only an order. */
const RANK_DECAY = 1.5;

/**
 * One candidate for each object, in the order of their best views. Only the best view counts, and ranks are given
 * afterwards, so more views of an object change nothing. Identical copies share the first one's slot.
 */
export function quotient(
  fragments: LocatedFragment[],
  sources: ReadonlyMap<string, Source>,
): { candidates: Candidate[]; copies: Omission[] } {
  const originals = new Map<string, Candidate>();
  const copies: Omission[] = [];
  for (const [best, ...others] of groupBy(fragments, ({ object }) => object.id).values()) {
    if (!best) continue;
    const { object, focus, text } = best;
    const source = text === undefined ? sources.get(fileId(object)) : Source.ofText(object, text);
    if (!source) continue;
    const identity = `${object.name} ${source.hashOf(object)}`;
    const original = originals.get(identity);
    if (original) {
      copies.push({ object: toCodeObject(object), reason: `an identical copy of ${original.object.id}` });
      continue;
    }
    const relevance = best.relevance ?? (originals.size + 1) ** -RANK_DECAY;
    const reasons = others.length > 0 ? [...best.reasons, `${others.length + 1} fragments merged`] : best.reasons;
    originals.set(identity, {
      object,
      source,
      role: "primary",
      relevance,
      required: best.required ?? false,
      needsBody: best.needsBody,
      focus,
      reasons,
    });
  }
  return { candidates: [...originals.values()], copies };
}
