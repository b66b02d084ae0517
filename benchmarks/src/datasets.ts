// Downloads the rows of the three benchmarks that can be had without a data hub, and the repos that they are about.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached, downloadAll, jsonLinesOf } from "./corpus.ts";
import type { Repo } from "./download.ts";

interface Pins {
  repos: Repo[];
  /** By module, the functions that RepoExec published. Its repository has tests for more. */
  tasks?: Record<string, string>;
}

/** The arguments that name a data set's files to `vital eval`, which is run in `folder`. */
export interface DataSet {
  folder: string;
  words: string[];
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

export const DATA_SETS: Record<string, () => DataSet> = {
  repobench() {
    const folder = downloaded("repobench");
    return { folder, words: filesIn(folder, /_sampled\.jsonl$|_sample_\d+\.json$/) };
  },
  repoclassbench: () => ({
    folder: downloaded("repoclassbench"),
    words: ["data/input/python_data.json", "data/input/java_data.json", "--repos", "."],
  }),
  repoexec: () => ({ folder: downloaded("repoexec", keepPublished), words: ["tasks.jsonl", "--repos", "."] }),
};
