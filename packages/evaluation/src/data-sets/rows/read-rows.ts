// Reads a data set's files: Parquet, JSON Lines, a JSON list, or one JSON object.
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import { validated } from "@vital/engine/evaluating";
import { codeOf, VitalError } from "@vital/model";
import type { ZodType } from "zod";
import type { Skipped } from "../../task.ts";

/** Its value is undefined if it is not JSON. */
export interface RawRow {
  /** For messages: `line 3 of rows.jsonl`. */
  place: string;
  value: unknown;
}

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

async function* rawRowsOf(file: string): AsyncIterable<RawRow> {
  const start = await firstBytes(file);
  if (start.toString("latin1") === "PAR1") return yield* (await import("./parquet.ts")).parquetRows(file);
  // PowerShell redirects into UTF-16.
  const encoding = start[0] === 0xff ? "utf-16le" : start[0] === 0xfe ? "utf-16be" : "utf-8";
  const text = Readable.toWeb(createReadStream(file)).pipeThrough(new TextDecoderStream(encoding));
  yield* jsonRows(linesOf(text), file);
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

async function firstBytes(file: string): Promise<Buffer> {
  try {
    const handle = await open(file);
    return (await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close())).buffer;
  } catch (cause) {
    throw new VitalError("usage", `Cannot read ${file} (${codeOf(cause)}). Give the data set's files.`, { cause });
  }
}

/** JSON Lines pass through one by one. Only a value on many lines is held whole. */
async function* jsonRows(lines: AsyncIterable<string>, file: string): AsyncIterable<RawRow> {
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

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
