// Compares `callers` with the true call sites of functions in real applications. With --verbose, it lists each site
// that is no edge. With --draw SEED, it draws functions and prints the lines that `rg` finds, for labelling.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type CodeObject, openVital, type Vital } from "@vital/engine";
import { roleOf } from "@vital/languages/profiles";
import { compareText, getOrCreate, hashText, isCallable, parseId, shortName } from "@vital/model";
import { cached, downloadAll, exportRows, index, jsonLinesOf } from "./corpus.ts";
import type { Repo } from "./download.ts";

const FOLDER = "benchmarks/applications";
const DRAWN = 20;
/** The lines of a commoner name could not all be read. */
const MOST_LINES = 100;
const LIMIT = 1000;

interface Application extends Repo {
  /** Matches the paths that functions are drawn from. */
  drawFrom: string;
}

interface Label {
  id: string;
  /** As `PATH:LINE`. */
  sites: string[];
}

type Outcome = "edge" | "unresolved" | "file without edges" | "missed";

const rowsIn = <T>(file: string): T[] => jsonLinesOf(readFileSync(join(FOLDER, file), "utf8"));

/** The places that `callers` accounts for, and how. */
async function outcomesFor(id: string, vital: Vital): Promise<Map<string, Outcome>> {
  const { steps, unresolved, unseen } = await vital.callers({ target: id, limit: LIMIT });
  const outcomes = new Map<string, Outcome>();
  const add = (outcome: Outcome, path: string, lines: number[] = []): void => {
    for (const line of lines) getOrCreate(outcomes, `${path}:${line}`, () => outcome);
  };
  for (const { object, lines } of steps) add("edge", object.path, lines);
  for (const { from, lines } of unresolved.calls) add("unresolved", parseId(from).path, lines);
  for (const { path, lines } of unseen.files) add("file without edges", path, lines);
  return outcomes;
}

/** As `PATH:LINE:TEXT`, without its own declaration. */
function linesNaming({ name, path, line }: CodeObject, root: string): string[] {
  const word = shortName(name).replace(/[?!=]$/, "");
  const flags = [
    "--word-regexp",
    "--fixed-strings",
    "--line-number",
    "--max-columns=200",
    "--max-columns-preview",
    "--sort=path",
  ];
  const { stdout, error } = spawnSync("rg", [...flags, "--", word, "."], { cwd: root, maxBuffer: 2 ** 30 });
  if (error) throw error;
  const found = stdout.toString().split("\n");
  return found.map((text) => text.slice(2)).filter((text) => text && !text.startsWith(`${path}:${line}:`));
}

async function draw({ drawFrom }: Application, seed: string, root: string, store: string, vital: Vital): Promise<void> {
  const isDrawable = (object: CodeObject): boolean =>
    isCallable(object) && object.kind !== "constructor" && roleOf(object.path) === "source";
  const functions = (await exportRows({ store }))
    .flatMap((row) => (row.type === "object" && isDrawable(row) && new RegExp(drawFrom).test(row.path) ? row : []))
    .sort((a, b) => compareText(hashText(seed + a.id), hashText(seed + b.id)));
  let drawn = 0;
  for (const object of functions) {
    const lines = linesNaming(object, root);
    if (lines.length === 0 || lines.length > MOST_LINES) continue;
    const outcomes = await outcomesFor(object.id, vital);
    console.log(`${object.id} (line ${object.line})`);
    for (const line of lines) {
      const site = line.split(":", 2).join(":");
      console.log(`  ${outcomes.get(site) ?? "missed"} | ${line.replace(/\s+/g, " ")}`);
      outcomes.delete(site);
    }
    // An alias, a tag or a pipe does not spell the name, but its edge must be checked too.
    for (const [site, outcome] of outcomes) if (outcome === "edge") console.log(`  edge without the name | ${site}`);
    if (++drawn === DRAWN) return;
  }
}

async function measure({ name }: Application, isVerbose: boolean, vital: Vital): Promise<void> {
  const outcomes: Outcome[] = [];
  for (const { id, sites } of rowsIn<Label>(`${name}.jsonl`)) {
    const found = await outcomesFor(id, vital);
    for (const site of sites) {
      const outcome = found.get(site) ?? "missed";
      outcomes.push(outcome);
      if (isVerbose && outcome !== "edge") console.log(`  ${outcome}: ${site} to ${id}`);
    }
  }
  const count = (outcome: Outcome): string => `${outcome} ${outcomes.filter((other) => other === outcome).length}`;
  const counts = (["edge", "unresolved", "file without edges", "missed"] as const).map(count);
  console.log(`${name}: ${outcomes.length} call sites, ${counts.join(", ")}`);
}

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  options: { draw: { type: "string" }, verbose: { type: "boolean", default: false } },
  allowPositionals: true,
});

for (const application of rowsIn<Application>("applications.jsonl")) {
  if (positionals.length > 0 && !positionals.includes(application.name)) continue;
  const folder = cached(`${application.name}.application`, (partial) => downloadAll([application], partial));
  const store = index([application], folder);
  const vital = openVital({ store, refresh: false });
  if (values.draw === undefined) await measure(application, values.verbose, vital);
  else await draw(application, values.draw, join(folder, application.name), store, vital);
  await vital.close();
}
