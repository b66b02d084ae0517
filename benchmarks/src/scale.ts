// Indexes five million lines, and times an edit and queries. Takes names of projects, to index only those.
// --store names a Neo4j server, and --workers N indexes there through the queue.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { type IndexReport, openVital } from "@vital/engine";
import { isTextLanguage } from "@vital/languages";
import { type FileRow, fileId, sum } from "@vital/model";
import { cached, corporaWith, downloadAll, jsonLinesOf, labelRows } from "./corpus.ts";
import type { Repo } from "./download.ts";
import { COMMAND, runMeasured, startMeasured, type Usage } from "./resource-usage.ts";
import { describeLatency, median } from "./statistics.ts";

const EDITED = "flask/src/flask/helpers.py";
const ROUNDS = 5;
const WARM_UP = 20;

const { values: flags, positionals } = parseArgs({
  args: process.argv.slice(3),
  options: { store: { type: "string" }, workers: { type: "string", default: "0" } },
  allowPositionals: true,
});
const all = jsonLinesOf<Repo>(readFileSync("benchmarks/projects/scale.jsonl", "utf8"));
const names = positionals.length > 0 ? positionals : all.map(({ name }) => name);
const folder = cached("scale", (partial) => downloadAll(all, partial));
const scratch = mkdtempSync(join(tmpdir(), "vital-benchmark-"));
const place = flags.store
  ? { store: flags.store, workspace: basename(scratch) }
  : { store: scratch, workspace: "default" };
const command = [COMMAND, "--store", place.store, "--workspace", place.workspace];
const vital = (...args: string[]): Promise<Usage> => runMeasured([...command, ...args], folder);
const questions = corporaWith("questions.jsonl").flatMap((corpus) =>
  labelRows<{ query: string }>(corpus, "questions.jsonl").map(({ query }) => query),
);

async function firstIndex(): Promise<void> {
  const workers = Array.from({ length: Number(flags.workers) }, () => startMeasured([...command, "worker"]));
  const run = await vital("index", "--json", ...(workers.length > 0 ? ["--queue"] : []), ...names).finally(() => {
    for (const { child } of workers) child.kill();
  });
  const usages = [run, ...(await Promise.all(workers.map(({ usage }) => usage)))];
  const { repos }: IndexReport = JSON.parse(run.output);
  const total = (count: "files" | "objects"): number => sum(repos.map((repo) => repo[count]));
  console.log(`${repos.length} repos, ${total("files")} files, ${total("objects")} objects`);
  console.log(
    `First index: ${run.seconds.toFixed(1)} s, ${sum(usages.map(({ cpuSeconds }) => cpuSeconds)).toFixed(1)} CPU s`,
  );
  console.log(`Peak memory of each process: ${usages.map(({ mebibytes }) => mebibytes.toFixed(0)).join(", ")} MiB`);
}

async function sizes(): Promise<void> {
  const library = openVital({ ...place, refresh: false });
  const files: FileRow[] = [];
  let edges = 0;
  for await (const row of library.export()) {
    if (row.type === "file" && !isTextLanguage(row.language)) files.push(row);
    edges += Number(row.type === "edge");
  }
  await library.close();
  const lines = sum(files.map((file) => readFileSync(join(folder, fileId(file)), "utf8").split("\n").length - 1));
  console.log(`${lines} lines of source in ${files.length} files; ${edges} edges`);
  console.log(`Store: ${(statSync(join(scratch, "vital.db")).size / 2 ** 20).toFixed(0)} MiB`);
}

async function reportMedian(step: string, run: (round: number) => Promise<Usage>): Promise<void> {
  const usages: Usage[] = [];
  while (usages.length < ROUNDS) usages.push(await run(usages.length));
  const medianOf = (figure: "seconds" | "mebibytes"): number => median(usages.map((usage) => usage[figure]));
  console.log(`${step}: ${medianOf("seconds").toFixed(2)} s, ${medianOf("mebibytes").toFixed(0)} MiB`);
}

async function edits(): Promise<void> {
  const file = join(folder, EDITED);
  const { size } = statSync(file);
  const edit = (...repos: string[]): Promise<Usage> => {
    appendFileSync(file, `\n\ndef added_${statSync(file).size}():\n    return 1\n`);
    return vital("index", ...repos);
  };
  try {
    await reportMedian("Index of every repo, after one edit", () => edit());
    await reportMedian("Index of that repo alone", () => edit("flask"));
  } finally {
    truncateSync(file, size);
  }
}

async function warmContexts(): Promise<void> {
  const library = openVital({ ...place, refresh: false });
  const times: number[] = [];
  for (const query of questions) {
    const start = performance.now();
    await library.context({ query });
    times.push(performance.now() - start);
  }
  await library.close();
  console.log(`Warm context: ${describeLatency(times.slice(WARM_UP))}`);
}

await firstIndex();
if (!flags.store) await sizes();
if (names.includes("flask")) await edits();
await reportMedian("One query, in a new process", (round) => vital("context", questions[round] ?? ""));
await reportMedian("The same, with --no-refresh", (round) => vital("context", questions[round] ?? "", "--no-refresh"));
await warmContexts();
rmSync(scratch, { recursive: true });
if (flags.store) console.log(`The workspace "${place.workspace}" is left on the server, so that its size can be read.`);
