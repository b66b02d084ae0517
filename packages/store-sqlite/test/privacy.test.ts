import { chmodSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ALL_REPOS } from "@vital/model";
import { allThatIsStored, indexed, reopened, storeOf, workspace } from "@vital/testing/workspace";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RELEASED, savedStore } from "./saved-stores.ts";

const modeOf = (path) => statSync(path).mode & 0o777;
const modesIn = (folder) => [
  modeOf(folder),
  ...new Set(readdirSync(folder).flatMap((name) => (name.startsWith("vital.db") ? modeOf(join(folder, name)) : []))),
];

describe.skipIf(process.platform === "win32")("only its owner can read", () => {
  test("a new store, also in a folder that was there", async () => {
    const space = await indexed({ "r/a.py": "" });
    expect(modesIn(join(space.root, ".vital"))).toEqual([0o700, 0o600]);
    mkdirSync(join(space.root, "made"), { mode: 0o755 });
    await reopened(space, { store: "made" }).index({ sources: ["r"] });
    expect(modesIn(join(space.root, "made"))).toEqual([0o700, 0o600]);
  });

  test("a store among the user's files, whose folder keeps its mode", async () => {
    const space = workspace({ "r/a.py": "", "shared/notes.txt": "" });
    chmodSync(join(space.root, "shared"), 0o755);
    await reopened(space, { store: "shared" }).index({ sources: ["r"] });
    expect(modesIn(join(space.root, "shared"))).toEqual([0o755, 0o600]);
  });

  test("a released store once it is used, until its owner shares it", async () => {
    const { vital, root, index } = workspace({ "r/a.py": "", ...savedStore(RELEASED) });
    await vital.search({ query: "cents" });
    expect(modesIn(join(root, ".vital"))).toEqual([0o700, 0o600]);
    chmodSync(join(root, ".vital"), 0o750);
    await index(["r"]);
    expect(modeOf(join(root, ".vital"))).toBe(0o750);
  });
});

const filler = (n) => Array.from({ length: 40 }, (_, k) => `def step_${n}_${k}(): return ${n * k}\n`).join("");
const FILLER = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`r/m${n}.py`, filler(n)]));
const PAYROLL = 'def zqxbonus():\n    return "quince wvmarmalade"\n';

test.each([
  ["excluded", ({ vital }) => vital.index({ sources: ["r"], exclude: ["payroll.py"] })],
  ["removed with its repo", ({ vital }) => vital.remove({ repo: "r" })],
  ["deleted", ({ root, index }) => rmSync(join(root, "r/payroll.py")) ?? index()],
  ["ignored", ({ write, index }) => write("r/.gitignore", "payroll.py\n") ?? index()],
  ["edited away", ({ write, index }) => write("r/payroll.py", "x = 1\n") ?? index()],
])("text that is %s is gone from the store's bytes, and so are its words", async (_, takeOut) => {
  const space = await indexed({ ...FILLER, "r/payroll.py": PAYROLL, "s/a.py": "" });
  const leftOver = async () => (await allThatIsStored(space.options)).match(/qxbonu|quince wv|vmarmalad/g);
  expect(await leftOver()).not.toBeNull();
  await takeOut(space);
  expect(await leftOver()).toBeNull();
});

test("after any edits, the search index counts each term as a rebuild does", async () => {
  const space = await indexed(FILLER);
  const WORDS = ["anchor", "buoy", "cleat", "davit", "ensign"];
  const edit = fc.tuple(fc.nat(29), fc.array(fc.subarray(WORDS), { maxLength: 3 }), fc.boolean());
  for (const [n, bodies, isWhole] of fc.sample(edit, { seed: 1, numRuns: 15 })) {
    const own = bodies.map((words, k) => `def own_${k}(): return [${words}]\n`).join("");
    space.write(`r/m${n}.py`, (isWhole ? "" : filler(n)) + own);
    await space.index();
  }
  const rebuilt = { ...space.options, store: "rebuilt" };
  await reopened(space, rebuilt).index({ sources: ["r"] });
  const countsIn = (options) =>
    storeOf(options).read(ALL_REPOS, (snapshot) => snapshot.termCounts([...WORDS, "step", "own"]));
  expect(await countsIn(space.options)).toEqual(await countsIn(rebuilt));
  expect((await space.vital.doctor()).healthy).toBe(true);
});
