// Facts that another version of the extractor made.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outdate } from "./outdate.ts";
import { rowsOf, workspace } from "./workspace.ts";

const FILES = {
  "app/cart.py": "from money import round_cents\ndef total(): return round_cents(1)\n",
  "core/money/__init__.py": "from .rounding import round_cents\n",
  "core/money/rounding.py": "def round_cents(value): return value.cents()\n",
  "other/a.py": "def a(): pass\n",
};

async function withOldCore() {
  const space = workspace(FILES);
  const commit = space.commit("core");
  await space.index();
  const rows = await rowsOf(space.vital);
  await outdate(space.options, "core");
  rmSync(join(space.root, "core"), { recursive: true });
  return { ...space, commit, rows };
}

test("an index of one repo makes another's facts again from the stored text, and only once", async () => {
  const { vital, rows, commit } = await withOldCore();
  const reposWorkedOn = async () => {
    const repos = new Set();
    const report = await vital.index({ sources: ["other"], onProgress: ({ repo }) => repos.add(repo) });
    expect(report.repos).toMatchObject([{ name: "other", parsed: 0 }]);
    return [...repos];
  };
  expect(await reposWorkedOn()).toContain("core");
  expect(await rowsOf(vital)).toEqual(rows);
  const { matches } = await vital.provenance({ target: "core/money/rounding.py:1" });
  expect(matches[0]).toMatchObject({ commit, dirty: false });
  expect(await reposWorkedOn()).not.toContain("core");
});

test("so does the removal of a repo", async () => {
  const { vital, rows } = await withOldCore();
  await vital.remove({ repo: "other" });
  expect(await rowsOf(vital)).toEqual(rows.filter(({ repo, from }) => !(repo ?? from).startsWith("other")));
});
