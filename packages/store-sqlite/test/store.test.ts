import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { rowsOf, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const FILES = { "r/a.py": "def old(): pass\n" };

test("only index makes a store, and the store hides itself from git", async () => {
  const { root, vital, index } = workspace(FILES);
  const attempts = [vital.status(), vital.context({ query: "old" }), vital.remove({ repo: "r" }), rowsOf(vital)];
  await Promise.all(
    attempts.map((attempt) => expect(attempt).rejects.toThrow(/There is no index at .*Run "vital index PATH"/)),
  );
  await expect(index(["nowhere"])).rejects.toThrow(/no folder at "nowhere"/);
  expect(existsSync(join(root, ".vital"))).toBe(false);
  await index();
  expect(readFileSync(join(root, ".vital/.gitignore"), "utf8")).toBe("*\n");
});

test("a folder of the user's is not hidden from git by becoming a store", async () => {
  const { root } = workspace(FILES);
  const vital = openVital({ cwd: root, store: "r" });
  await vital.index({ sources: ["r"] });
  await vital.close();
  expect(existsSync(join(root, "r/.gitignore"))).toBe(false);
});

test("a damaged store says how to rebuild it", async () => {
  const { root, vital, write } = workspace();
  write(".vital/vital.db", "");
  writeFileSync(join(root, ".vital/vital.db"), "not a database ".repeat(100));
  await expect(vital.status()).rejects.toThrow(/damaged: delete the files vital.db\*/);
});
