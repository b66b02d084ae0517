import { withContainedText } from "./diff/contained-text.ts";
import { locateDiff } from "./diff/locate-diff.ts";
import { readDiff } from "./diff/read-diff.ts";
import type { Lookup } from "./lookup.ts";
import { isFound, type LocatedParts } from "./match.ts";
import { originsOf } from "./origins.ts";
import { plainText } from "./plain-text.ts";
import type { Provenance, ProvenanceMatch } from "./results.ts";
import { locateSnippets } from "./snippet/locate-snippets.ts";
import { findTarget } from "./target/find-target.ts";
import { type LocatedTrace, locateTrace } from "./trace/locate-trace.ts";
import { framesIn } from "./trace/read-trace.ts";
import { rowsOfTrace } from "./trace/rows.ts";

export type Located =
  (LocatedTrace & { input: "trace" }) | (LocatedParts & { input: Exclude<Provenance["input"], "trace"> });

export async function locateTarget(target: string, lookup: Lookup): Promise<Located> {
  return { input: "target", parts: [await findTarget(target, lookup)], cut: [] };
}

/** Reads a text as a diff, else as a trace, else as code. */
export async function locateText(pasted: string, lookup: Lookup): Promise<Located> {
  const text = plainText(pasted);
  const located = await locateDiffOrTrace(text, lookup);
  if (located?.parts.some(isFound)) return located;
  // Code may quote a trace or a diff, in a test or a doc comment.
  const asCode = await locateSnippets(text, lookup);
  const isAllCode = asCode.parts.every(isFound);
  return located && !isAllCode ? located : { input: "snippet", ...asCode };
}

async function locateDiffOrTrace(text: string, lookup: Lookup): Promise<Located | undefined> {
  const hunks = withContainedText(readDiff(text));
  if (hunks.length > 0) return { input: "diff", ...(await locateDiff(hunks, lookup)) };
  const frames = framesIn(rowsOfTrace(text));
  return frames.length > 0 ? { input: "trace", ...(await locateTrace(frames, lookup)) } : undefined;
}

/** `limit` is the most places that are listed for one part. */
export async function provenanceOf({ input, parts, cut }: Located, limit: number, lookup: Lookup): Promise<Provenance> {
  const listed = parts.flatMap(({ matches }, part) =>
    matches
      .slice(0, limit)
      .flatMap(({ spans, around = [], confidence, reason }) => [
        ...spans.map((span) => ({ ...span, part, confidence, reason })),
        ...around.map((span) => ({ ...span, part, confidence, reason: "it holds those lines" })),
      ]),
  );
  const objects = listed.map(({ object }) => object);
  const originOf = await originsOf(objects, lookup);
  const overLimit = parts
    .filter(({ matches }) => matches.length > limit)
    .map(({ text, matches }) => `${limit} of ${matches.length} places are listed for "${text}". Raise the limit.`);
  return {
    input,
    parts: parts.map(({ line, text, matches, note, gone }) => {
      return { line, text, places: matches.length, ...(note && { note }), ...(gone && { gone }) };
    }),
    matches: listed.map(({ object, ...match }): ProvenanceMatch => ({ ...originOf(object, match.lines), ...match })),
    cut: [...cut, ...overLimit],
  };
}
