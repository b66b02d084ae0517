// The final attempt at a file that failed or was slow. In a child process, CPU time and memory are measured for that
// file alone, and a crash affects nothing else.
import { fork } from "node:child_process";
import { messageOf, VitalError } from "@vital/model";
import { HEAP_LIMIT_MB } from "../limits.ts";
import type { Reply } from "../threads/reply.ts";
import { failed, type Outcome, type Task } from "./task.ts";

/** The build bundles `extraction-process.ts` under this name, beside every other bundle. */
const PROCESS_FILE = new URL("./extraction-process.js", import.meta.url);
/** What V8 prints when one of its own limits is passed, rather than one of the machine's. */
const OVER_V8_LIMIT = /heap limit|invalid (size|table size|array length)/i;

function ask(task: Task): Promise<Reply<Outcome>> {
  return new Promise((resolve, reject) => {
    const child = fork(PROCESS_FILE, {
      // It overrides any in NODE_OPTIONS.
      execArgv: [`--max-old-space-size=${HEAP_LIMIT_MB}`],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      serialization: "advanced",
      // So that Ctrl-C is for its parent to act on.
      detached: process.platform !== "win32",
    });
    let reply: Reply<Outcome> | undefined;
    const stderr: Buffer[] = [];
    child.stderr?.on("data", (chunk) => stderr.push(chunk));
    child.on("error", reject);
    child.on("spawn", () => child.send(task));
    child.on("message", (message: Reply<Outcome>) => {
      reply = message;
      child.kill("SIGKILL");
    });
    child.on("close", (status, ending) => {
      if (reply) resolve(reply);
      else if (OVER_V8_LIMIT.test(stderr.join(""))) resolve({ result: failed("it ran out of memory") });
      else reject(new Error(`it ended with ${ending ?? `status ${status}`}`));
    });
  });
}

export async function extractInProcess(task: Task): Promise<Outcome> {
  const reply = await ask(task).catch((cause) => {
    const message = `The process that parses ${task.repo}/${task.path} failed (${messageOf(cause)}). Check that memory is free and that "ulimit" allows more processes, or leave the file out with --exclude.`;
    throw new VitalError("failure", message, { cause });
  });
  if ("failure" in reply) throw new VitalError("failure", reply.failure);
  return reply.result;
}
