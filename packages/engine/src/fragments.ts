// Reads what other retrievers emit.
import { type Fragment, VitalError } from "@vital/model";
import { asFragment, plainText, readGrep, recordsIn } from "@vital/provenance";
import { splitLines } from "@vital/text";
import * as z from "zod";
import { type JsonValue, readJsonValues } from "./json-values.ts";
import { MOST_IN_A_REQUEST } from "./limits.ts";
import { line, orAbsent, TOO_MANY, text } from "./schemas.ts";
import { atPlace, validated } from "./validated.ts";

const fragment = z
  .object(
    { repo: orAbsent(text), path: orAbsent(text), start: orAbsent(line), end: orAbsent(line), text: orAbsent(text) },
    { error: 'must be an object, such as {"path":"PATH","start":10,"end":20}' },
  )
  .refine(({ path, text }) => path || text !== undefined, { error: 'needs a "path" or a "text"' })
  .refine(({ start = 1, end = start }) => start <= end, { error: 'has an "end" before its "start"' });

/** A splitter may emit an empty chunk. It is dropped, and the others are still used. */
const withoutBlanks = <T extends Fragment>(list: T[]): T[] =>
  list.filter(({ path, text = "" }) => path || plainText(text).trim());

/** Fragments, or the documents of LangChain, LlamaIndex or ripgrep. */
export const fragments = z.preprocess(
  (list, context) => {
    if (!Array.isArray(list)) return list;
    const records = list.flatMap((item) => recordsIn(item));
    if (records.length <= MOST_IN_A_REQUEST.entries) return records.map((record) => asFragment(record));
    // Refused here, before the time is spent to validate each.
    context.addIssue(TOO_MANY);
    return [];
  },
  z.array(fragment, { error: "must be a list of fragments" }).overwrite(withoutBlanks),
);

/** Takes JSON Lines, JSON, or what grep prints. `name` says in a message where the text came from. */
export function readFragments(output: string, name: string): Fragment[] {
  const input = plainText(output);
  const isJson = /^\s*(?:\{\s*["}]|\[\s*[[\]{"]|[[{]\s*$)/.test(input);
  const records = isJson
    ? readJsonValues(input, name).flatMap(({ value, place }) =>
        recordsIn(value).map((record, index, all) => ({
          value: asFragment(record),
          place: all.length > 1 ? `${place}, item ${index + 1}` : place,
        })),
      )
    : grepRecords(input, name);
  return withoutBlanks(
    records.map(({ value, place }) => atPlace(place, () => validated(fragment, value, "A fragment"))),
  );
}

function grepRecords(input: string, name: string): JsonValue[] {
  const hits = readGrep(splitLines(input));
  if (typeof hits !== "number") return hits.map((hit) => ({ value: hit, place: `line ${hit.row} of ${name}` }));
  throw new VitalError(
    "usage",
    `line ${hits} of ${name}: This is not JSON, nor PATH:LINE:TEXT. Write one JSON object on each line, or run grep with -n.`,
  );
}
