import { parentPort } from "node:worker_threads";
import { extractFile } from "../extract/extract-file.ts";
import { resolveBatch } from "../resolve/resolve-batch.ts";
import { replyOf } from "./reply.ts";

const JOBS = { extractFile, resolveBatch };

export type Jobs = typeof JOBS;

// One at a time, so that results leave in the order that their jobs came.
let turn = Promise.resolve();
parentPort?.on("message", ([name, input]: [keyof Jobs, never]) => {
  turn = turn.then(async () => parentPort?.postMessage(await replyOf<unknown>(() => JOBS[name](input))));
});
parentPort?.postMessage("started");
