// Reads a data set's files: Parquet, JSON Lines, a JSON list, or one JSON object.
import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { type JsonValue, parseJson, validated } from "@vital/engine/evaluating";
import { codeOf, VitalError } from "@vital/model";
import { decodeStream } from "@vital/text";
import type { ZodType } from "zod";
import type { Skipped } from "../../task.ts";

/** A row that does not fit the schema is set aside with its cause, and the others are still read. */
export async function readRows<T>(files: string[], schema: ZodType<T>): Promise<{ rows: T[]; unread: Skipped[] }> {
  const rows: T[] = [];
  const unread: Skipped[] = [];
  for (const file of files) {
    for await (const { place, value } of rawRowsOf(file)) {
      try {
        if (value === undefined) throw new VitalError("usage", "This is not JSON. It may have been cut short.");
        rows.push(validated(schema, value, "The row"));
      } catch (error) {
        if (!(error instanceof VitalError)) throw error;
        unread.push({ task: place, reason: error.message });
      }
    }
  }
  if (rows.length > 0) return { rows, unread };
  const [first] = unread;
  const why = first ? `The first, ${first.task}: ${first.reason}` : `There are none in ${files.join(", ")}.`;
  throw new VitalError("usage", `No row can be read. ${why} Check that the file is of this data set.`);
}

/** A row's value is undefined if it is not JSON. */
async function* rawRowsOf(file: string): AsyncIterable<JsonValue> {
  const signature = await text(createReadStream(file, { start: 0, end: 3 })).catch((cause) => {
    throw new VitalError("usage", `Cannot read ${file} (${codeOf(cause)}). Give the data set's files.`, { cause });
  });
  if (signature === "PAR1") yield* (await import("./parquet.ts")).parquetRows(file);
  else yield* jsonRows(linesOf(decodeStream(createReadStream(file))), file);
}

/** Not `readline`, which on Node 24 also ends a line at U+2028, even inside a JSON string. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncIterable<string> {
  let open = "";
  for await (const chunk of chunks) {
    // A CR at a chunk's end may be half of a CRLF.
    const [first = "", ...others] = chunk.split(/\r?\n|\r(?!$)/);
    open += first;
    for (const next of others) {
      yield open;
      open = next;
    }
  }
  yield open;
}

/** JSON Lines pass through one by one. Only a value on many lines is held whole. */
async function* jsonRows(lines: AsyncIterable<string>, file: string): AsyncIterable<JsonValue> {
  let document: string[] | undefined;
  let [number, isFirst] = [0, true];
  for await (const line of lines) {
    number++;
    if (!line.trim()) continue;
    if (isFirst && /^\s*(\[|\{\s*$)/.test(line)) document = [];
    isFirst = false;
    if (document) document.push(line);
    else yield { place: `line ${number} of ${file}`, value: parseJson(line) };
  }
  if (!document) return;
  const whole = parseJson(document.join("\n"));
  if (!Array.isArray(whole)) return yield { place: file, value: whole };
  for (const [index, value] of whole.entries()) yield { place: `row ${index + 1} of ${file}`, value };
}
