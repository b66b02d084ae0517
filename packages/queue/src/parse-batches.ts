// A batch is some of one repo's files, with their text. Parsing it needs no checkout and changes nothing, so any
// worker can take it, and one that is lost or parsed twice does no harm.
import { promisify } from "node:util";
import { deflate, inflate } from "node:zlib";
import { EXTRACTOR_VERSION, type Outcome, type Task } from "@vital/ingest";
import type { Queue } from "bullmq";

/** Only workers with the same extractor may parse for each other. */
export const PARSE_QUEUE = `parse-${EXTRACTOR_VERSION}`;

/** It only names the batch, whose text and facts are kept with the repo's request. */
export interface ParseJob {
  repo: string;
  batch: string;
}

export type ParseQueue = Queue<ParseJob>;

export const pack = async (values: Task[] | Outcome[]): Promise<string> =>
  (await promisify(deflate)(JSON.stringify(values), { level: 1 })).toString("base64");

export const unpack = async <T extends Task | Outcome>(packed: string): Promise<T[]> =>
  JSON.parse(String(await promisify(inflate)(Buffer.from(packed, "base64"))));
