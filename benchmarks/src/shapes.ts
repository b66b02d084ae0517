// Runs the built command on extreme repos and inputs, checks its answers, and prints what each cost.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bestBy } from "@vital/model";
import { labelOf } from "@vital/text";
import { COMMAND, REPORT_USAGE } from "./resource-usage.ts";
import { type Check, check, type Shape } from "./shape.ts";
import { APPLICATION_SHAPES } from "./shapes-of-applications.ts";
import { GRAPH_SHAPES } from "./shapes-of-graphs.ts";
import { TEXT_SHAPES } from "./shapes-of-text.ts";

const SHAPES = { ...GRAPH_SHAPES, ...TEXT_SHAPES, ...APPLICATION_SHAPES };
const TIMEOUT_SECONDS = Number(process.env.SHAPES_SECONDS ?? 300);
/** On a busy machine, the processor's time says more than the clock's. */
const COUNTS_CPU = process.env.SHAPES_CLOCK === "cpu";

interface Run {
  command: string;
  seconds: number;
  megabytes: number;
  fault?: string;
}

function run({ args, input, prints, status = 0 }: Check, cwd: string): Run {
  const start = performance.now();
  const child = spawnSync(process.execPath, ["--import", REPORT_USAGE, COMMAND, "--store", "store", ...args], {
    cwd,
    input,
    encoding: "utf8",
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    maxBuffer: Infinity,
    timeout: 1000 * TIMEOUT_SECONDS,
    killSignal: "SIGKILL",
  });
  const elapsed = (performance.now() - start) / 1000;
  const used: Partial<NodeJS.ResourceUsage> = JSON.parse(child.output[3] || "{}");
  const { maxRSS = NaN, userCPUTime = NaN, systemCPUTime = NaN } = used;
  const seconds = COUNTS_CPU ? (userCPUTime + systemCPUTime) / 1e6 : elapsed;
  const printed = status === 0 ? child.stdout : child.stderr;
  const isRight = typeof prints === "string" ? printed.includes(prints) : prints.test(printed);
  const call = `${args.join(" ")}${input ? ` < ${JSON.stringify(`${input.slice(0, 30)}…${input.slice(-30)}`)}` : ""}`;
  const ending = `ended with ${child.status ?? child.signal} after ${elapsed.toFixed(0)} s: ${labelOf(child.stderr)}`;
  const fault = child.status !== status ? `${call} ${ending}` : isRight ? undefined : `${call} lacks ${prints}`;
  return { command: args[0] ?? "", seconds, megabytes: maxRSS / 1024, fault };
}

function measure({ files, addition, checks }: Shape, folder: string): Run[] {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, "r", path)), { recursive: true });
    writeFileSync(join(folder, "r", path), text);
  }
  const first = run(check(["index", "r", "--json"], /"skipped": ?\[\]/), folder);
  if (first.fault) return [first];
  appendFileSync(join(folder, "r", files[0]?.[0] ?? ""), addition);
  const edit = run(check(["index", "--json"], /"parsed": ?1,/), folder);
  return [first, edit, ...checks.map((own) => run(own, folder))];
}

function rowOf(name: string, runs: Run[]): string {
  const [first, edit, ...queries] = runs;
  const slowest = (some: Run[]): Run | undefined => bestBy(some, ({ seconds }) => seconds)[0];
  const context = slowest(queries.filter(({ command }) => command === "context"));
  const other = slowest(queries.filter(({ command }) => command !== "context"));
  const seconds = [first, edit, context, other].map((own) => own?.seconds.toFixed(1) ?? "");
  const peak = Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0);
  return `| ${name} | ${seconds.join(" | ")}${other ? ` (${other.command})` : ""} | ${peak} |`;
}

const names = process.argv.slice(3);
const unknown = names.find((name) => !Object.hasOwn(SHAPES, name));
if (unknown) throw new Error(`No shape is called "${unknown}". Use some of: ${Object.keys(SHAPES).join(", ")}.`);

console.log("| Shape | First index, s | After one edit, s | Context, s | Slowest other, s | Peak memory, MiB |");
console.log("| --- | --- | --- | --- | --- | --- |");
for (const [name, make] of Object.entries(SHAPES).filter(([own]) => names.length === 0 || names.includes(own))) {
  const folder = mkdtempSync(join(tmpdir(), `vital-${name}-`));
  const runs = measure(make(), folder);
  console.log(rowOf(name, runs));
  const faults = runs.flatMap(({ fault }) => fault ?? []);
  for (const fault of faults) console.error(`${name}: ${fault}`);
  if (faults.length === 0) rmSync(folder, { recursive: true });
  else {
    console.error(`${name}: kept in ${folder}`);
    process.exitCode = 1;
  }
}
