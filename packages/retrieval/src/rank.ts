// The one ranking, which both a context and a search use.
import { compareText, groupBy } from "@vital/model";
import type { Analysis } from "./analyse.ts";
import type { Candidate, Source } from "./candidate.ts";
import { codeForCursor } from "./cursor/candidates.ts";
import { matchingCode, namedCode } from "./question/candidates.ts";
import { namedHandlers } from "./question/handlers.ts";
import { textForCursor } from "./text/at-cursor.ts";
import { matchingText, namedText } from "./text/candidates.ts";

const SOURCES: Source[] = [
  codeForCursor,
  textForCursor,
  matchingCode,
  namedCode,
  namedHandlers,
  matchingText,
  namedText,
];

/** Each object's candidates, by its id. Both are in order of relevance, and an object ranks by its best candidate. */
export async function rank(analysis: Analysis): Promise<Map<string, Candidate[]>> {
  const found: Candidate[][] = [];
  for (const source of SOURCES) found.push(await source(analysis));
  const bestFirst = found.flat().sort((a, b) => b.relevance - a.relevance || compareText(a.object.id, b.object.id));
  return groupBy(bestFirst, ({ object }) => object.id);
}
