import { benchRow, execRow, jsonLines, SHOP } from "@vital/testing/shop";
import { expect, test } from "vitest";
import { shell } from "./in-process.ts";

test("eval takes the working folder, and prints a table of policies and one of gains", async () => {
  const report = await shell(SHOP).succeed(["eval", "--policy", "fragments", "--policy", "graph"], {
    cwd: "apps/shop",
  });
  expect(report).toMatch(/^1 task. The gold set is .* by Vital's own graph/);
  expect(report).toMatch(/^\| policy +\| found +\| whole +\| survival +\| tokens \|$/m);
  expect(report).toMatch(/^\| graph +\| 100.0 \[100.0, 100.0\] /m);
  expect(report).toMatch(/^\| the default, against fragments /m);
});

test("a malformed row is named on standard error and in the JSON, and the run succeeds", async () => {
  const { run } = shell({ "rows.jsonl": jsonLines(['{"file_pa', benchRow()]) });
  const { status, stdout, stderr } = await run(["eval", "repobench", "rows.jsonl", "--json"]);
  expect([status, stderr]).toEqual([
    0,
    "Skipped line 1 of rows.jsonl: This is not JSON. It may have been cut short.\n",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ tasks: 1, skipped: [{ task: "line 1 of rows.jsonl" }] });
});

test("a wrong call gets one error with its remedy, before any work", async () => {
  const { run } = shell({ ...SHOP, "rows.jsonl": jsonLines([execRow()]) });
  const noBackEnd = { OPENAI_API_KEY: "", OPENAI_BASE_URL: "" };
  for (const [flags, message] of [
    [["--policy", "best"], "Give one of: graph, fragments"],
    [["--samples", "5"], "--samples needs a model. Name one with --model."],
    [["--model", "m"], "There is no key. Set OPENAI_API_KEY, or give your own server as --base-url."],
    [["--run-code", "--python", "gone"], "Cannot run gone (ENOENT). Give --python a Python 3 interpreter."],
  ]) {
    const result = await run(["eval", "repoexec", "rows.jsonl", "--repos", ".", ...flags], { env: noBackEnd });
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  }
});
