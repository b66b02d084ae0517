import { parentPort } from "node:worker_threads";
import { extractFile, type Task } from "./extract-file.ts";

// One at a time, so that answers leave in the order that their tasks came.
let turn = Promise.resolve();
parentPort?.on("message", (task: Task) => {
  turn = turn.then(async () => parentPort?.postMessage(await extractFile(task)));
});
