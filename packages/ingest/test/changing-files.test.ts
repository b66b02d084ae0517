// Files that change between the moment that they are found and the moment that they are read.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { allThatIsStored, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { ExtractionPool, indexRepos } from "../src/index.ts";
import { MAX_FILE_BYTES } from "../src/limits.ts";

const TAX = "def rate():\n    return 0.2\n";
const FILES = {
  "r/cart.py": "from money.tax import rate\n\ndef total():\n    return rate()\n",
  "r/money/tax.py": TAX,
  "outside/tax.py": "def not_of_the_repo(): pass\n",
};

const replacing = (path, make) => (root) => {
  rmSync(join(root, path), { recursive: true });
  make?.(join(root, path), root);
};
const file = (make) => replacing("r/money/tax.py", make);
const folder = (make) => replacing("r/money", make);

const CHANGES = [
  ["a file is deleted", file(), /it is gone/],
  ["a file is rewritten", file((path) => writeFileSync(path, `def other(): pass\n${TAX}`)), undefined],
  ["a file is emptied", file((path) => writeFileSync(path, "")), undefined],
  ["a file outgrows the limit", file((path) => writeFileSync(path, TAX.padEnd(MAX_FILE_BYTES + 1, "\n"))), /too large/],
  ["a file becomes a folder", file((path) => mkdirSync(path)), /not a regular file/],
  ["a file becomes a named pipe", file((path) => execFileSync("mkfifo", [path])), /not a regular file/],
  ["a file becomes a link", file((path, root) => symlinkSync(join(root, "outside/tax.py"), path)), /symbolic link/],
  ["a folder is deleted", folder(), /it is gone/],
  ["a folder becomes a file", folder((path) => writeFileSync(path, "text\n")), /it is gone/],
  ["a folder becomes a link", folder((path, root) => symlinkSync(join(root, "outside"), path)), /symbolic link/],
];

test
  .skipIf(process.platform === "win32")
  .each(["a first index", "an update"].flatMap((run) => CHANGES.map((change) => [run, ...change])))(
  "%s ends well if %s, and the next equals a rebuild",
  async (run, _, change, reason) => {
    const { root, options, vital, write, index } = workspace(FILES);
    // Fresh files are always read again, which would hide a stamp that was wrongly trusted.
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
    onTestFinished(() => vi.useRealTimers());
    if (run === "an update") {
      await index(["r"]);
      write("r/money/tax.py", `${TAX}\ndef reduced(): pass\n`);
    }
    const pool = new ExtractionPool();
    onTestFinished(() => pool.close());
    const extract = (tasks) => {
      change(root);
      return pool.extract(tasks);
    };
    const remote = { prepare: async () => {}, confirm: async () => {}, extract };
    const store = storeOf(options);
    await store.write((draft) => draft.repos());
    const { repos } = await indexRepos(store, [{ name: "r", source: join(root, "r"), replaces: false }], { remote });
    expect(repos[0].skipped).toEqual(reason ? [{ path: "money/tax.py", reason: expect.stringMatching(reason) }] : []);
    expect(await allThatIsStored(options)).not.toContain("not_of_the_repo");

    const rebuilt = openVital({ cwd: root, store: "rebuilt" });
    onTestFinished(() => rebuilt.close());
    const [next, clean] = [await index(["r"]), await rebuilt.index({ sources: ["r"] })];
    expect(next.repos[0].skipped).toEqual(clean.repos[0].skipped);
    expect(await rowsOf(vital)).toEqual(await rowsOf(rebuilt));
  },
);
