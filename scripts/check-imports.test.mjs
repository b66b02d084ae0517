import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const SCRIPT = fileURLToPath(new URL("check-imports.mjs", import.meta.url));
const PROJECT = {
  "docs/architecture.md": "## Packages\n| `low` | Job | nothing | `stemmer` |\n| `high` | Job | low | I/O |\n",
  "packages/low/package.json": "{}",
  "packages/low/src/a.ts": 'import { stemmer } from "stemmer";',
  "packages/high/package.json": '{ "dependencies": { "@vital/low": "*" } }',
  "packages/high/src/a.ts": 'import "node:fs";\nexport * from "@vital/low";',
};

const check = (changes) =>
  spawnSync(process.execPath, [SCRIPT], { cwd: workspace({ ...PROJECT, ...changes }).root, encoding: "utf8" });

test("imports that the map shows pass", () => {
  expect(check({})).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["packages/low/src/b.ts", 'import type { A } from "@vital/high";', "may not import @vital/high"],
  ["packages/low/src/b.ts", 'await import("../../high/src/a.ts");', "may not import ../../high"],
  ["packages/low/src/b.ts", 'import "node:fs";', "may not import node:fs"],
  ["packages/high/src/b.ts", 'import { stemmer } from "stemmer";', "may not import stemmer"],
  ["packages/high/package.json", "{}", "disagree about low"],
  ["packages/new/package.json", "{}", "new needs both a row and a folder"],
])("%s with %s fails", (path, text, message) => {
  expect(check({ [path]: text })).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
