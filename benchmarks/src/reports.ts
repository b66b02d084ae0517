// Real bug reports, each with a store of its repo as it was before the fix.
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { GoldObject } from "@vital/evaluation";
import { groupBy } from "@vital/model";
import { CACHE, cached, jsonLinesOf, runVital } from "./corpus.ts";
import { download } from "./download.ts";
import type { Suite, Task } from "./tasks.ts";

const LABELS = "benchmarks/reports.jsonl";

interface Label {
  id: string;
  set: string;
  repo: string;
  commit: string;
  gold: Omit<GoldObject, "repo">[];
}

/** A row of any of SWE-bench's data sets. */
interface Row {
  instance_id: string;
  problem_statement: string;
}

export const NO_REPORTS =
  "The reports' texts are not part of this repo. Set REPORTS to a file of them: see docs/benchmarks.md.";

/** One store is refreshed from commit to commit, and copied for each. */
function storeFor({ id, repo, commit }: Label, name: string): string {
  return cached(join("reports", id), (folder) => {
    const running = join(CACHE, "reports", name);
    rmSync(join(running, name), { recursive: true, force: true });
    download({ name, source: `git:${repo}@${commit}` }, join(running, name));
    runVital(["index", "--store", "store", name], running);
    cpSync(join(running, "store"), folder, { recursive: true });
  });
}

/** The labelled reports whose texts are in the file that REPORTS names, by repo. */
export function prepareReports(): Suite[] {
  const file = process.env.REPORTS;
  if (!file) return [];
  if (!existsSync(file)) throw new Error(`${file} does not exist. ${NO_REPORTS}`);
  const texts = new Map(
    jsonLinesOf<Row>(readFileSync(file, "utf8")).map((row) => [row.instance_id, row.problem_statement]),
  );
  const labels = jsonLinesOf<Label>(readFileSync(LABELS, "utf8")).filter(({ id }) => texts.has(id));
  return [...groupBy(labels, ({ repo }) => repo.slice(repo.indexOf("/") + 1))].map(([name, own]) => ({
    name,
    set: own[0]?.set === "SWE-bench" ? "Reports: SWE-bench" : "Reports: its other sets",
    tasks: own.map(
      (label): Task => ({
        store: storeFor(label, name),
        query: texts.get(label.id) ?? "",
        gold: label.gold.map((object) => ({ ...object, repo: name })),
      }),
    ),
  }));
}
