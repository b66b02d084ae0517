// Compares each phase of an index with parsing alone, and a warm context with the time to count its tokens.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openVital } from "@vital/engine";
import { get_encoding } from "tiktoken";
import { downloadCorpus, prepare, prepareQuestions } from "./corpus.ts";
import { indexInPhases, parseOnly, type Seconds } from "./phase-times.ts";
import { COMMAND, runMeasured } from "./resource-usage.ts";
import { describeLatency, median, quantile } from "./statistics.ts";
import { requestOf, type Task } from "./tasks.ts";

const ROUNDS = 3;
const BUDGET = 4096;
const GRAMMARS = { django: "python", effect: "typescript" };
const IN_OWN_PROCESS = { parseOnly, indexInPhases };

async function inOwnProcess(name: keyof typeof IN_OWN_PROCESS, ...args: string[]): Promise<Seconds> {
  return JSON.parse((await runMeasured([fileURLToPath(import.meta.url), "phases", name, ...args])).output);
}

async function roundOf(repo: string, grammar: string): Promise<Seconds> {
  const scratch = mkdtempSync(join(tmpdir(), "vital-benchmark-"));
  const seconds = {
    ...(await inOwnProcess("parseOnly", repo, grammar)),
    ...(await inOwnProcess("indexInPhases", repo, join(scratch, "phases"))),
    "The whole command": (await runMeasured([COMMAND, "--store", join(scratch, "whole"), "index", repo])).cpuSeconds,
  };
  rmSync(scratch, { recursive: true });
  return seconds;
}

async function reportPhases(corpus: string, grammar: string): Promise<void> {
  const repo = join(downloadCorpus(corpus, "whole").folder, corpus);
  const rounds: Seconds[] = [];
  while (rounds.length < ROUNDS) rounds.push(await roundOf(repo, grammar));
  const medianOf = (phase: string): number => median(rounds.map((round) => round[phase] ?? 0));
  const phases = Object.keys(rounds[0] ?? {});
  const parsing = medianOf(phases[0] ?? "");
  for (const phase of phases) {
    console.log(`${corpus}, ${phase}: ${medianOf(phase).toFixed(2)} CPU s, ${(medianOf(phase) / parsing).toFixed(2)}x`);
  }
}

/** The first quarter only warms the process up, so no request is asked twice. */
async function reportContexts(label: string, tasks: Task[]): Promise<void> {
  const [vital, tiktoken] = [openVital({ store: tasks[0]?.store, refresh: false }), get_encoding("cl100k_base")];
  const times: Record<"context" | "count", number>[] = [];
  for (const task of tasks) {
    const start = performance.now();
    const { text, tokens } = await vital.context({ ...requestOf(task), budget: BUDGET });
    const answered = performance.now();
    tiktoken.encode_ordinary(text);
    times.push({ context: answered - start, count: ((performance.now() - answered) * BUDGET) / tokens });
  }
  await vital.close();
  const warm = times.slice(tasks.length / 4);
  const [contexts, count] = [warm.map((time) => time.context), median(warm.map((time) => time.count))];
  const ratio = quantile(contexts, 0.95) / count;
  console.log(`${label}: ${describeLatency(contexts)}, ${ratio.toFixed(1)}x tiktoken's ${count.toFixed(1)} ms`);
}

const [name, first = "", second = ""] = process.argv.slice(3);
if (name === "parseOnly" || name === "indexInPhases")
  console.log(JSON.stringify(await IN_OWN_PROCESS[name](first, second)));
else {
  for (const [corpus, grammar] of Object.entries(GRAMMARS)) await reportPhases(corpus, grammar);
  await reportContexts("Warm context at a cursor", prepare("django").tasks);
  await reportContexts("Warm context for a question", prepareQuestions(["django"])[0]?.tasks ?? []);
}
