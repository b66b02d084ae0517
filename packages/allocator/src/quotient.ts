import { fileId, groupBy, type LocatedFragment, toCodeObject } from "@vital/model";
import type { Candidate } from "./candidate.ts";
import type { MergedFragment, Omission } from "./results.ts";
import { Source } from "./source.ts";

/** How fast worth falls with rank, for a retriever that gives only an order. */
const RANK_DECAY = 1.5;

export const sourceOf = (
  { object, text }: LocatedFragment,
  sources: ReadonlyMap<string, Source>,
): Source | undefined => (text === undefined ? sources.get(fileId(object)) : Source.ofText(object, text));

export const asMerged = ({ object, label, focus }: LocatedFragment): MergedFragment[] =>
  label === undefined ? [] : [{ id: object.id, label, lines: focus?.[0] ?? [object.start, object.end] }];

/**
 * One candidate for each object, in the order of their best views. Only the best view counts, and ranks are given
 * afterwards, so more views of an object change nothing. Identical copies share the first one's slot.
 */
export function quotient(
  retrieved: LocatedFragment[],
  sources: ReadonlyMap<string, Source>,
  seen: ReadonlySet<string>,
): { candidates: Candidate[]; omitted: Omission[] } {
  const originals = new Map<string, Candidate>();
  const copies: Omission[] = [];
  const seenIdentities = new Set<string>();
  for (const [best, ...others] of groupBy(retrieved, ({ object }) => object.id).values()) {
    if (!best) continue;
    const { object, focus, purpose, required = false } = best;
    const source = sourceOf(best, sources);
    if (!source) continue;
    const identity = `${object.name} ${source.hashOf(object)}`;
    if (seen.has(object.id)) seenIdentities.add(identity);
    const original = originals.get(identity);
    if (original) {
      const reason = `an identical copy of ${original.object.id}`;
      copies.push({ object: toCodeObject(object), cause: "copy", reason });
      continue;
    }
    const relevance = best.relevance ?? (originals.size + 1) ** -RANK_DECAY;
    const fragments = [best, ...others].flatMap(asMerged);
    const reasons = fragments.length > 1 ? [...best.reasons, `${fragments.length} fragments merged`] : best.reasons;
    const role = "primary";
    originals.set(identity, { object, source, role, relevance, required, purpose, focus, reasons, fragments });
  }
  const held = [...seenIdentities].flatMap((identity) => originals.get(identity) ?? []);
  for (const identity of seenIdentities) originals.delete(identity);
  const known = held.map(
    ({ object }): Omission => ({ object: toCodeObject(object), cause: "seen", reason: "seen already" }),
  );
  return { candidates: [...originals.values()], omitted: [...known, ...copies] };
}
