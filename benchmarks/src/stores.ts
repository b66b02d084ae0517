// Times the embedded store and Neo4j in turns, on django. Needs the variables that "npm run services" gives.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { openVital, type VitalOptions } from "@vital/engine";
import { prepare } from "./corpus.ts";
import { COMMAND } from "./resource-usage.ts";
import { quantile } from "./statistics.ts";
import { requestOf, type Task } from "./tasks.ts";

const ROUNDS = 3;
const EDITED = "django/utils/text.py";

type Place = Required<Pick<VitalOptions, "store" | "workspace">>;

const argsFor = ({ store, workspace }: Place): string[] => [COMMAND, "--store", store, "--workspace", workspace];

function secondsFor(place: Place, ...args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, [...argsFor(place), ...args], { stdio: "pipe" });
  return (performance.now() - start) / 1000;
}

function report(step: string, unit: string, [embedded = [], shared = []]: number[][], share = 0.5): void {
  const [base, figure] = [quantile(embedded, share), quantile(shared, share)];
  const shown = (value: number): string => `${value.toPrecision(3)} ${unit}`;
  console.log(`${step}: embedded ${shown(base)}, Neo4j ${shown(figure)}, ${(figure / base).toFixed(1)}x`);
}

/** Milliseconds for each task on each store. Other tasks warm the process up, so no request is asked twice. */
async function contextTimes(places: Place[], tasks: Task[]): Promise<number[][]> {
  const sides = places.map((place) => ({ vital: openVital({ ...place, refresh: false }), times: [] as number[] }));
  for (const task of tasks) {
    for (const { vital, times } of sides) {
      const start = performance.now();
      await vital.context(requestOf(task));
      times.push(performance.now() - start);
    }
  }
  await Promise.all(sides.map(({ vital }) => vital.close()));
  return sides.map(({ times }) => times.slice(tasks.length / 4));
}

async function throughWorkers(place: Place, repo: string): Promise<number> {
  const workers = [1, 2].map(() => spawn(process.execPath, [...argsFor(place), "worker"], { stdio: "pipe" }));
  await Promise.all(workers.map(({ stderr }) => once(stderr, "data")));
  try {
    return secondsFor(place, "index", "--queue", repo);
  } finally {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
  }
}

const { VITAL_STORE: server = "", REDIS_URL } = process.env;
if (!server.includes("://") || !REDIS_URL) throw new Error('Run "npm run services" first, and load its variables.');

const { folder, tasks } = prepare("django");
const scratch = mkdtempSync(join(tmpdir(), "vital-benchmark-"));
const repo = join(scratch, "django");
cpSync(join(folder, "django"), repo, { recursive: true });
const shared = (name: string): Place => ({ store: server, workspace: `${basename(scratch)}-${name}` });
const rounds = Array.from({ length: ROUNDS }, (_, round) => ({
  pair: [{ store: join(scratch, `store-${round}`), workspace: "default" }, shared(`direct-${round}`)],
  queued: shared(`queued-${round}`),
}));
const inTurns = (time: (place: Place) => number): number[][] => {
  const times = rounds.map(({ pair }) => pair.map(time));
  return [0, 1].map((side) => times.map((round) => round[side] ?? NaN));
};

const indexing = inTurns((place) => secondsFor(place, "index", repo));
report("First index", "s", indexing);
report(
  "First index, first round alone",
  "s",
  indexing.map((times) => times.slice(0, 1)),
);
const contexts = await contextTimes(rounds[0]?.pair ?? [], tasks);
report("Warm context, median", "ms", contexts);
report("Warm context, 95th percentile", "ms", contexts, 0.95);
report(
  "One query, in a new process",
  "s",
  inTurns((place) => secondsFor(place, "context", "how is a slug made?")),
);
// Files this new are read again by the next index, which must not count as part of the edit.
inTurns((place) => secondsFor(place, "index"));
appendFileSync(join(repo, EDITED), "\n\ndef shout(text):\n    return capfirst(text)\n");
report(
  "Index after one edit",
  "s",
  inTurns((place) => secondsFor(place, "index")),
);
const queued: number[] = [];
for (const round of rounds) queued.push(await throughWorkers(round.queued, repo));
report("First index, through two workers", "s", [indexing[0] ?? [], queued]);

for (const place of rounds.flatMap(({ pair, queued }) => [...pair, queued])) secondsFor(place, "remove", "django");
rmSync(scratch, { recursive: true });
