// Downloads the rows of the three public data sets from their copies on GitHub, and the repos that they are about.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cached, downloadAll, jsonLinesOf } from "./corpus.ts";
import { type Repo, run } from "./download.ts";

interface Pins {
  repos: Repo[];
  /** By module, the functions that RepoExec published. Its repository has tests for more. */
  tasks?: Record<string, string>;
}

/** The arguments that name a data set's files to `vital eval`, which is run in `folder`. */
export interface DataSet {
  folder: string;
  args: string[];
}

function downloaded(name: string, finish?: (folder: string, pins: Pins) => void): string {
  const pins: Pins = JSON.parse(readFileSync(`benchmarks/datasets/${name}.json`, "utf8"));
  return cached(name, (partial) => {
    downloadAll(pins.repos, partial);
    finish?.(partial, pins);
  });
}

const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => pattern.test(path))
    .sort();

function keepPublished(folder: string, { tasks = {} }: Pins): void {
  const rows = filesIn(folder, /pass_data\.jsonl$/)
    .map((path) => readFileSync(join(folder, path), "utf8"))
    .flatMap((text) => (text.trim() ? jsonLinesOf<{ module: string; entry_point: string }>(text) : []))
    .filter((row) => tasks[row.module]?.split(" ").includes(row.entry_point));
  writeFileSync(join(folder, "tasks.jsonl"), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}

/** The projects are of 2021, and so are the packages that their tests need. */
function repoExecPython(): string {
  const folder = cached("repoexec-python", (partial) => {
    run("python3.10", ["-m", "venv", "."], partial);
    const requirements = resolve("benchmarks/datasets/repoexec-requirements.txt");
    run(join(partial, "bin/python"), ["-m", "pip", "install", "-qq", "--no-deps", "-r", requirements], partial);
  });
  return join(folder, "bin/python");
}

/** Each takes the flags that follow its name. */
export const DATA_SETS: Record<string, (flags: string[]) => DataSet> = {
  repobench() {
    const folder = downloaded("repobench");
    return { folder, args: filesIn(folder, /_sampled\.jsonl$|_sample_\d+\.json$/) };
  },
  repoclassbench: () => ({
    folder: downloaded("repoclassbench"),
    args: ["data/input/python_data.json", "data/input/java_data.json", "--repos", "."],
  }),
  repoexec(flags) {
    const python = flags.includes("--run-code") && !flags.includes("--python") ? ["--python", repoExecPython()] : [];
    return { folder: downloaded("repoexec", keepPublished), args: ["tasks.jsonl", "--repos", ".", ...python] };
  },
};
