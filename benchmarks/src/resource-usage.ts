// Runs a program in a process of its own, and reports its time and memory.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { sum } from "@vital/model";
import { median } from "./statistics.ts";

export const COMMAND = resolve("dist/js/cli.js");

/** Has a process write what it used to a pipe of its own. */
export const REPORT_USAGE = `data:text/javascript,
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  mebibytes: number;
  output: string;
}

export function startMeasured(args: string[], cwd = "."): { child: ChildProcess; usage: Promise<Usage> } {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const printed = Promise.all([1, 2, 3].map((pipe) => text(child.stdio[pipe] as Readable)));
  const usage = Promise.all([printed, once(child, "exit")]).then(([[output = "", errors, used], [status]]): Usage => {
    if (status !== 0) throw new Error(`${args.slice(0, 6).join(" ")} ended with ${status}: ${errors?.slice(-2000)}`);
    const { maxRSS, userCPUTime, systemCPUTime }: NodeJS.ResourceUsage = JSON.parse(used ?? "");
    const seconds = (performance.now() - start) / 1000;
    return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, mebibytes: maxRSS / 1024, output };
  });
  return { child, usage };
}

export const runMeasured = (args: string[], cwd?: string): Promise<Usage> => startMeasured(args, cwd).usage;

type Times = Pick<Usage, "seconds" | "cpuSeconds">;

/** The CPU time counts the programs that it starts too, such as git. Node cannot tell that, but a shell can. */
function timeWithChildren(args: string[], cwd: string): Times {
  const start = performance.now();
  const script = '"$@" > /dev/null && times';
  const times = execFileSync("sh", ["-c", script, "sh", process.execPath, ...args], { cwd, encoding: "utf8" });
  // The shell's own user and system time, then its children's.
  const spans = [...times.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: sum(spans.slice(2)) };
}

/** Gives each command's median times, and their ratios to the first's. They run in turns, so a busy spell slows all alike. */
export function timeInTurns(
  commands: Record<string, string[]>,
  { runs, store, cwd }: { runs: number; store: string; cwd: string },
): { label: string; cpu: string; wall: string }[] {
  const rounds = Array.from({ length: runs }, () =>
    Object.values(commands).map((words) => timeWithChildren([COMMAND, ...words, "--store", store], cwd)),
  );
  const medianOf = (figure: keyof Times, at: number): number =>
    median(rounds.map((round) => round[at]?.[figure] ?? NaN));
  const describe = (figure: keyof Times, at: number): string =>
    `${medianOf(figure, at).toFixed(2)} s (${(medianOf(figure, at) / medianOf(figure, 0)).toFixed(1)} times)`;
  return Object.keys(commands).map((label, at) => ({
    label,
    cpu: describe("cpuSeconds", at),
    wall: describe("seconds", at),
  }));
}
