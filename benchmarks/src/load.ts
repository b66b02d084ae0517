// Has 32 clients query one server on django while its files are edited. Fails on an error, a broken budget or a leak.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs, promisify } from "node:util";
import type { VitalOptions } from "@vital/engine";
import { seededRandom } from "@vital/evaluation";
import { distinct, hashText, inBatches, isCallable, messageOf, sum } from "@vital/model";
import { get_encoding } from "tiktoken";
import { exportRows, labelRows, prepare, runVital } from "./corpus.ts";
import { type Answer, type Call, httpClient, mcpClient, nextCall, type Send } from "./load-clients.ts";
import { COMMAND } from "./resource-usage.ts";
import { describeLatency, median } from "./statistics.ts";
import type { Task } from "./tasks.ts";

const CLIENTS = { http: 16, mcp: 16 };
/** Heaps and caches fill during this, so only its errors and budgets count. */
const WARM_UP_SECONDS = 30;
/** One file is saved at each tick, and now and then many, as by a branch switch. */
const EDITS = { everyMs: 250, burstEvery: 60, burstFiles: 40 };
/** From the first third of the run to the last. */
const MOST_GROWTH = 0.1;
const MIB = 2 ** 20;

interface Sample extends Call, Answer {
  endedAt: number;
  milliseconds: number;
}

const { values: flags } = parseArgs({
  args: process.argv.slice(3),
  options: { seconds: { type: "string", default: "60" }, store: { type: "string" } },
});
const seconds = Number(flags.seconds);
const random = seededRandom();
const corpus = prepare("django");
const tasks = [...corpus.tasks, ...labelRows<Task>("django", "questions.jsonl")];
const scratch = mkdtempSync(join(tmpdir(), "vital-load-"));
const repo = join(scratch, "django");
const place = { store: flags.store ?? join(scratch, "store"), workspace: flags.store ? basename(scratch) : "default" };
const args = ["--store", place.store, "--workspace", place.workspace];

const fingerprintOf = async (options: VitalOptions): Promise<string> =>
  hashText(JSON.stringify(await exportRows(options)));

/** The resident memory of a process and its helpers, in MiB. */
async function memoryOf(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  return sum(rows.map(([own, parent, kib = 0]) => (own === pid || parent === pid ? kib / 1024 : 0)));
}

/** Each edit gives a file a new function in place of the last, so that its surface changes and its size does not. */
async function keepEditing(paths: string[], isOver: () => boolean): Promise<number> {
  const originals = paths.map((path) => ({ file: join(repo, path), text: readFileSync(join(repo, path), "utf8") }));
  let edits = 0;
  for (let tick = 1; !isOver(); tick++, await sleep(EDITS.everyMs)) {
    for (let left = tick % EDITS.burstEvery === 0 ? EDITS.burstFiles : 1; left > 0; left--) {
      const { file, text } = originals[Math.floor(random() * originals.length)] as (typeof originals)[number];
      // Renamed into place, as editors do, so that no index sees half a file.
      writeFileSync(join(scratch, "saving"), `${text}\n\ndef edit_${++edits}(value):\n    return value\n`);
      renameSync(join(scratch, "saving"), file);
    }
  }
  return edits;
}

cpSync(join(corpus.folder, "django"), repo, { recursive: true });
runVital([...args, "index", repo], scratch);
const callables = (await exportRows(place)).flatMap((row) => (row.type === "object" && isCallable(row) ? row : []));
const server = spawn(process.execPath, [COMMAND, ...args, "serve", "--port", "0", "--json"], {
  cwd: scratch,
  stdio: ["ignore", "pipe", "ignore"],
});
const { url } = JSON.parse(String((await once(server.stdout, "data"))[0]));
const clients: Send[] = [
  ...Array.from({ length: CLIENTS.http }, () => httpClient(url)),
  ...(await Promise.all(Array.from({ length: CLIENTS.mcp }, () => mcpClient(url)))),
];

const start = performance.now() + WARM_UP_SECONDS * 1000;
const isOver = (): boolean => performance.now() > start + seconds * 1000;
const [samples, errors, memory, healthTimes]: [Sample[], string[], number[], number[]] = [[], [], [], []];
let largestLog = 0;

async function keepAsking(send: Send): Promise<void> {
  while (!isOver()) {
    const [call, askedAt] = [nextCall(tasks, callables, random), performance.now()];
    await send(call).then(
      (answer) =>
        samples.push({ ...call, ...answer, endedAt: performance.now(), milliseconds: performance.now() - askedAt }),
      (error) => errors.push(`${call.operation}: ${messageOf(error)}`),
    );
  }
}

async function keepWatching(): Promise<void> {
  const log = join(place.store, "vital.db-wal");
  for (await sleep(start - performance.now()); !isOver(); await sleep(500)) {
    memory.push(await memoryOf(server.pid as number));
    largestLog = Math.max(largestLog, existsSync(log) ? statSync(log).size : 0);
    const askedAt = performance.now();
    await (await fetch(`${url}/healthz`)).text();
    healthTimes.push(performance.now() - askedAt);
  }
}

const edited = distinct(callables.map(({ path }) => path));
const [edits] = await Promise.all([keepEditing(edited, isOver), keepWatching(), ...clients.map(keepAsking)]);
// An answer waits for the edits before it, and says so if they are not in yet.
do await sleep(1000);
while ((await httpClient(url)({ operation: "search", request: { query: "edit" }, budget: 0 })).isMarkedStale);
const metrics = await (await fetch(`${url}/metrics`)).text();
const indexRuns = (outcome: string): number =>
  Number(new RegExp(`^vital_index_duration_seconds_count{outcome="${outcome}"} (\\d+)`, "m").exec(metrics)?.[1] ?? 0);
server.kill("SIGTERM");
const [status] = await once(server, "exit");
runVital(["index", "--store", "rebuilt", repo], scratch);
const isRebuild = (await fingerprintOf(place)) === (await fingerprintOf({ store: join(scratch, "rebuilt") }));
runVital([...args, "remove", "django"], scratch);
rmSync(scratch, { recursive: true });

const encoding = get_encoding("cl100k_base");
const budgeted = samples.filter(({ text }) => text !== undefined);
const broken = budgeted.filter(({ text = "", budget }) => encoding.encode_ordinary(text).length > budget);
const measured = samples.filter(({ endedAt }) => endedAt >= start && endedAt <= start + seconds * 1000);
const thirds = inBatches(memory, Math.ceil(memory.length / 3)).map((third) => Math.round(median(third)));
const growth = (thirds.at(-1) as number) / (thirds[0] as number) - 1;

console.log(
  `${measured.length} answers in ${seconds} s; ${describeLatency(measured.map(({ milliseconds }) => milliseconds))}`,
);
console.log(
  `With the warm-up: ${samples.length} answers, ${errors.length} errors, ${broken.length} of ${budgeted.length} budgets broken`,
);
console.log(`${samples.filter(({ isMarkedStale }) => isMarkedStale).length} answers said that they might be stale`);
console.log(
  `${edits} edits; ${indexRuns("ok")} refreshes, ${indexRuns("failed")} failed; the graph ${isRebuild ? "equals" : "differs from"} a rebuild`,
);
console.log(
  `Memory in each third: ${thirds.join(", ")} MiB (${(growth * 100).toFixed(1)}%); SQLite's log up to ${Math.round(largestLog / MIB)} MiB`,
);
console.log(`/healthz: ${describeLatency(healthTimes)}; exit status ${status}`);
for (const error of distinct(errors)) console.log(error);
if (errors.length + broken.length + indexRuns("failed") > 0 || !isRebuild || growth > MOST_GROWTH || status !== 0)
  process.exitCode = 1;
