// A helper process. It does one job at a time, so that a job can be cancelled by killing the process.
import { resolve } from "node:path";
import type { Progress } from "@vital/engine";
import {
  type Environment,
  loadOperation,
  loadTokenizer,
  type OperationName,
  openEnvironment,
  perform,
  type ResultOf,
  withNotes,
} from "@vital/engine/serving";
import { replyTo } from "../mcp/replies.ts";
import { Problem } from "../problem.ts";
import type { Answer, Job, Outcome, Report, Setup } from "./messages.ts";
import { killProcessGroup } from "./process-group.ts";

const PROGRESS_MS = 200;

/** If a report cannot be sent, the server has gone, so the error is ignored. */
const report = (message: Report): void => void process.send?.(message, () => {});

function progressReporter(): (progress: Progress) => void {
  let sentAt = 0;
  return (progress) => {
    if (Date.now() - sentAt < PROGRESS_MS) return;
    sentAt = Date.now();
    report({ progress });
  };
}

async function answer({ notices = [], ...job }: Job, environment: Environment): Promise<Answer> {
  let stale: string[] = [];
  const ask = async <Name extends OperationName>(name: Name, request: unknown): Promise<ResultOf<Name>> => {
    const result = await perform(name, request, environment);
    stale = Object(result).stale ?? [];
    return withNotes(name, result, notices);
  };
  if ("tool" in job) return { value: await replyTo(job.tool, job.request, ask), stale };
  const request =
    job.operation === "refresh" ? { ...Object(job.request), onProgress: progressReporter() } : job.request;
  return { value: await ask(job.operation, request), stale };
}

function failureOf(error: unknown): Outcome {
  const { data, stack } = Problem.from(error);
  return { problem: data, stack };
}

function serve({ options, isRemote, warmsUp }: Setup): void {
  const opened = openEnvironment(options);
  const toAbsolute = isRemote ? (path: string): string => resolve(options.cwd ?? ".", path) : opened.toAbsolute;
  // A remote client is not in the server's folder, so it gets no warning that this folder is not in the store.
  const environment: Environment = { ...opened, toAbsolute, ...(isRemote && { chosenBy: "option" }) };
  let isBusy = false;
  process.on("message", async (job: Job) => {
    isBusy = true;
    const outcome = await answer(job, environment).then((given): Outcome => ({ answer: given }), failureOf);
    isBusy = false;
    report({ ...outcome, memory: process.memoryUsage.rss() });
  });
  process.on("disconnect", async () => {
    if (isBusy) killProcessGroup(process.pid);
    await environment.store.close();
    process.exit();
  });
  if (warmsUp) void Promise.all([loadOperation("context"), loadTokenizer("cl100k_base")]);
}

// A service manager signals every process at once, and the server still has requests to finish.
process.on("SIGTERM", () => {});
process.once("message", serve);
