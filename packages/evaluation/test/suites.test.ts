import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { POLICIES } from "@vital/allocator/results";
import { benchRow, classRow, execRow, meansOf, passDataRow, RECEIPT, SHOP, shop, TOTAL } from "@vital/testing/shop";
import { expect, onTestFinished, test } from "vitest";
import { Checkouts } from "../src/data-sets/checkouts.ts";
import { repoClassBenchSuite } from "../src/data-sets/repoclassbench.ts";
import { repoExecSuite } from "../src/data-sets/repoexec/suite.ts";
import { evaluate } from "../src/index.ts";
import { maskedSuite } from "../src/masks/masked-suite.ts";
import { ScratchIndexes } from "../src/scratch-index.ts";

function openScratchIndexes() {
  const scratchIndexes = new ScratchIndexes();
  onTestFinished(() => scratchIndexes.close());
  return scratchIndexes;
}

const textIn = async ({ scratch }, path) =>
  (await scratch.read((snapshot) => snapshot.files([{ repo: "shop", path }])))[0].text;
const placesOf = ({ gold }) => gold.map(({ path, line }) => `${path}:${line}`).sort();
const reasonsOf = ({ skipped }) => skipped.map(({ reason }) => reason);

test("a masked task hides the body and its imports, and wants what the body used", async () => {
  const { options } = shop();
  const { entries } = await maskedSuite({ sources: ["apps/shop"], options, tasks: 10 }, openScratchIndexes().open());
  expect(entries.map(({ id }) => id)).toEqual(["shop/shop/cart.py:5"]);
  const task = await entries[0].setUp();
  expect(task.seen).toEqual(["shop/shop/cart.py#total"]);
  expect(task.query).toBe(TOTAL.split("\n", 2).join("\n"));
  expect(placesOf(task)).toEqual(["shop/money.py:1", "shop/money.py:5"]);
  expect((await textIn(task, "shop/cart.py")).trim()).toBe(`${task.query}\n    pass`);
});

test("it runs every policy on the store's repos, says where the gold set comes from, and changes neither files nor store", async () => {
  const { root, options, vital, index } = shop();
  await index(["apps/shop"]);
  const report = await evaluate({ suite: "masked", sources: [], options }, { retrievers: ["vital", "words"] });
  expect(report.gold).toContain("by Vital's own graph");
  for (const { policies } of report.tables)
    expect(policies.map(({ policy }) => policy).sort()).toEqual(POLICIES.toSorted());
  expect(meansOf(report)).toMatchObject({ retrieved: 1, found: 1, whole: 1, survival: 1 });
  expect(readFileSync(join(root, "apps/shop/shop/cart.py"), "utf8")).toBe(SHOP["apps/shop/shop/cart.py"]);
  expect((await vital.show({ target: "total" })).text).toContain("add_tax(subtotal)");
});

test("a repo with no function to mask says what a task needs", async () => {
  const { options, write } = shop();
  write("tiny/a.py", "def f(): pass");
  await expect(evaluate({ suite: "masked", sources: ["tiny"], options })).rejects.toThrow(
    /needs a function of 5 to 60/,
  );
});

test("RepoBench gives the same figures from Parquet, from JSON Lines, and in the form of v0", async () => {
  const { cropped_code: code, context, ...rest } = benchRow();
  const rows = [benchRow(), benchRow({ gold_snippet_index: 0 })];
  const older = [1, 0].map((index) => ({ ...rest, code, context: JSON.stringify(context), gold_snippet_index: index }));
  // It holds those two rows, as pyarrow writes them: compressed, in a group each.
  const parquet = [fileURLToPath(new URL("repobench.parquet", import.meta.url))];
  for (const files of [parquet, shop(rows).files, shop(older).files]) {
    const { outcomes } = await evaluate({ suite: "repobench", files }, { policies: ["quotient"], budgets: [30, 200] });
    expect(outcomes.map(({ measurements }) => measurements.map(({ figures }) => figures.found))).toEqual([
      [1, 1],
      [0, 1],
    ]);
  }
});

test("RepoBench sets aside the rows that it cannot score, and runs the rest", async () => {
  const unfit = [{ gold_snippet_index: 2 }, { gold_snippet_index: -1 }, { file_path: "shop/money.py" }];
  const report = await evaluate({ suite: "repobench", files: shop([...unfit, {}].map(benchRow)).files });
  expect(report.tasks).toBe(1);
  expect(reasonsOf(report)).toEqual([
    expect.stringContaining('"gold_snippet_index" is past the last snippet'),
    expect.stringContaining("needs no snippet"),
    expect.stringContaining("in the file that is being written"),
  ]);
});

test("RepoClassBench empties the class, wants what it used, and scores only an answer's class", async () => {
  const { root, files } = shop([classRow({ file: "/home/someone/data/repos/shop/shop/receipt.py" })]);
  const checkouts = new Checkouts(join(root, "apps"), openScratchIndexes());
  const task = await (await repoClassBenchSuite(files, checkouts, "sketchy")).entries[0].setUp();
  expect(task.query).toBe("Receipt says what was paid.");
  expect(placesOf(task)).toEqual(["shop/money.py:5", "shop/paper.py:1"]);
  expect((await textIn(task, "shop/receipt.py")).trim()).toBe("class Receipt: pass");
  const answer = `Sure:\n\`\`\`python\nfrom shop.money import (\n  round_cents,\n)\n${RECEIPT}\`\`\``;
  expect(await task.assignment.judge([answer])).toEqual({ tokenF1: 1, characters: 1 });
  expect(await task.assignment.judge([answer, ""])).toEqual({ tokenF1: 0.5, characters: 0.5 });
});

test("a missing folder of checkouts is an error with its remedy", async () => {
  await expect(evaluate({ suite: "repoexec", files: [], repos: "gone" })).rejects.toThrow(
    'There is no folder at "gone". Check --repos.',
  );
});

test("a checkout that is missing, or of another commit, costs only its own tasks", async () => {
  const unfit = [{ file: "gone/a.py" }, { class_name: "Bill" }, { ground_truth_class_body: "class Receipt: pass" }];
  const { root, files } = shop([...unfit, {}].map(classRow));
  const report = await evaluate({ suite: "repoclassbench", files, repos: join(root, "apps"), description: "detailed" });
  expect(meansOf(report).found).toBe(1);
  expect(reasonsOf(report)).toEqual([
    `Its repo is not at ${join(root, "apps/gone")}.`,
    "shop/receipt.py declares no Bill. Check out the data set's commit.",
    "Receipt in shop/receipt.py differs from the row's. Check out the data set's commit.",
  ]);
});

test.each([execRow, passDataRow])("RepoExec measures reach and DIR, and runs nothing unless asked: %#", async (row) => {
  const { root, files } = shop([row()]);
  const task = await (await repoExecSuite(files, new Checkouts(root, openScratchIndexes()))).entries[0].setUp();
  expect(placesOf(task)).toEqual(["shop/money.py:1", "shop/money.py:5"]);
  expect(await textIn(task, "shop/cart.py")).not.toMatch(/add_tax|subtotal/);
  expect(await task.assignment.judge([TOTAL])).toEqual({ dir: 1 });
  expect(await task.assignment.judge(["    return add_tax(sum(prices))  # no round_cents"])).toEqual({ dir: 0.5 });
});

test("an interrupted run goes on from its finished tasks, and other conditions reuse none", async () => {
  const { root, files } = shop([0, 1].map((index) => benchRow({ gold_snippet_index: index })));
  const [subject, out, stopper] = [{ suite: "repobench", files }, join(root, "out"), new AbortController()];
  const onProgress = (done) => done === 1 && stopper.abort();
  await expect(evaluate(subject, { out, signal: stopper.signal, onProgress })).rejects.toThrow(
    `It was interrupted. Finished tasks are kept in ${out}: the same command goes on from here.`,
  );
  const [kept] = readdirSync(out);
  const inode = () => statSync(join(out, kept)).ino;
  const before = inode();
  expect(await evaluate(subject, { out })).toEqual(await evaluate(subject));
  expect([readdirSync(out).length, inode()]).toEqual([2, before]);
  expect(meansOf(await evaluate(subject, { out, budgets: [1] })).found).toBe(0);
});
