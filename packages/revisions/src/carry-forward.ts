// Turns an answer for an earlier revision into one for the index.

import type { ObjectSpan } from "@vital/provenance";
import type { LocatedPart, Match } from "@vital/provenance/locating";
import type { Commit } from "@vital/provenance/results";
import { someOf } from "@vital/text";
import type { Revision } from "./repo-at-commit.ts";
import type { RevisionView } from "./revision-view.ts";

export type Carried = Pick<LocatedPart, "matches" | "note" | "gone">;

const linesText = ([first, last]: [number, number]): string =>
  first === last ? `line ${first}` : `lines ${first}-${last}`;

export const commitText = ({ hash, date, author, subject }: Commit): string =>
  `${hash.slice(0, 10)} (${date.slice(0, 10)}, ${author}: ${subject})`;

/** It has no matches if all the objects are gone, and then says which commit removed them. */
export async function carryForward(old: Match[], { repo, ref }: Revision, view: RevisionView): Promise<Carried> {
  const matches: Match[] = [];
  for (const match of old) {
    const spans: ObjectSpan[] = [];
    let reason: string | undefined;
    for (const span of match.spans) {
      const { today } = await view.successorOf(span.object);
      if (!today) continue;
      const lines = await view.linesToday(span, today);
      spans.push({ object: today, lines: lines ?? [today.line, today.line] });
      const was = today.id === span.object.id ? "it was" : `moved or renamed from ${span.object.id},`;
      reason ??= `${was} ${linesText(span.lines)} in ${ref}${lines ? "" : "; that code has since been replaced"}`;
    }
    if (reason) matches.push({ spans, confidence: match.confidence === "possible" ? "possible" : "likely", reason });
  }
  const objects = old.flatMap(({ spans }) => spans.map(({ object }) => object));
  if (matches.length > 0 || !objects[0]) return { matches, note: undefined };
  const { removedBy: hash } = await view.successorOf(objects[0]);
  const removedBy = hash ? await repo.reader.describe(hash) : null;
  const fate = removedBy ? `which was removed by ${commitText(removedBy)}` : "which the index no longer has";
  const note = `in ${ref} it was ${someOf(objects.map(({ id }) => id))}, ${fate}`;
  return { matches, note, gone: { id: objects[0].id, ref, removedBy } };
}
