// Measures one table of docs/evaluation.md. After a data set's name come any flags of `vital eval`.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { ablate } from "./ablation.ts";
import { DATA_SETS } from "./datasets.ts";
import { COMMAND } from "./resource-usage.ts";

const [name = "", ...flags] = process.argv.slice(3);
const dataSet = DATA_SETS[name]?.(flags);
if (dataSet) {
  const args = [COMMAND, "eval", name, ...dataSet.args, ...flags];
  process.exitCode = spawnSync(process.execPath, args, { cwd: dataSet.folder, stdio: "inherit" }).status ?? 1;
} else if (name === "masked" || name === "questions") {
  const count = { type: "string" } as const;
  const { values } = parseArgs({ args: flags, options: { budget: count, "object-cap": count, tasks: count } });
  const [budget, objectCap, tasks] = [values.budget, values["object-cap"], values.tasks].map((flag) =>
    flag === undefined ? undefined : Number(flag),
  );
  const budgets = budget ? [budget] : undefined;
  console.log((await ablate(name, { retrievers: ["vital", "words"], budgets, objectCap, tasks })).join("\n"));
} else {
  console.error(`Name one of: masked, questions, ${Object.keys(DATA_SETS).join(", ")}.`);
  process.exitCode = 2;
}
