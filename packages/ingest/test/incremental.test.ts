import { rmSync } from "node:fs";
import { extname, join } from "node:path";
import { openVital } from "@vital/engine";
import { services } from "@vital/testing/servers";
import { edgesOf, indexed, rowsOf } from "@vital/testing/workspace";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EDITS, filesOf, firstDesign, REPOS } from "./edited-project.ts";

const fileOf = (id) => id.split("#")[0];

/** The files whose calls or bases differ. */
function filesWithNewEdges(before, after) {
  const [old, current] = [before, after].map(
    (rows) => new Set(rows.filter(({ type }) => type === "edge").map(({ from, kind, to }) => `${from} ${kind} ${to}`)),
  );
  return [...old, ...current].filter((edge) => old.has(edge) !== current.has(edge)).map(fileOf);
}

test("an update equals a rebuild after each of a series of edits", { timeout: 300_000 }, async () => {
  const reached = new Set();
  const kinds = Object.keys(EDITS);
  const series = fc.tuple(
    fc.shuffledSubarray(kinds, { minLength: kinds.length }),
    fc.infiniteStream(fc.noBias(fc.nat(2 ** 20))),
  );
  const property = fc.asyncProperty(series, async ([edits, numbers]) => {
    const design = firstDesign();
    let files = filesOf(design);
    const { root, vital, write, index } = await indexed(files);
    let rows = await rowsOf(vital);
    for (const [step, edit] of edits.entries()) {
      EDITS[edit](design, design.types[numbers.next().value % design.types.length], numbers.next().value);
      const [oldFiles, oldRows] = [files, rows];
      files = filesOf(design);
      const changed = Object.keys({ ...oldFiles, ...files }).filter((path) => files[path] !== oldFiles[path]);
      for (const path of changed) {
        if (path in files) write(path, files[path]);
        else rmSync(join(root, path));
      }
      // One repo at a time, so that the others must follow without being read.
      for (const repo of REPOS) if (changed.some((path) => path.startsWith(`${repo}/`))) await index([repo]);

      const rebuilt = openVital({ cwd: root, store: `rebuilt${step}` });
      await rebuilt.index({ sources: REPOS.toReversed() });
      rows = await rowsOf(vital);
      expect(rows, edit).toEqual(await rowsOf(rebuilt));
      await rebuilt.close();
      for (const path of filesWithNewEdges(oldRows, rows)) {
        if (!changed.includes(path)) reached.add(edit).add(extname(path));
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: services ? 8 : 16, endOnFailure: true });
  // Otherwise it would prove little: every kind of edit, and every language, changed edges of a file that was not edited.
  expect([...reached].sort()).toEqual([...kinds, ".go", ".java", ".py", ".ts"].sort());
});

/** A file as it was; with other bodies; and reformatted, reordered and with other bodies. Then a file that uses it. */
const VERSIONS = {
  py: [
    "def f():\n    g()\ndef g(): pass\n",
    "def f():\n    def local(): pass\n    local()\ndef g(): pass\n",
    "def g():\n    pass\n\n\ndef f(\n):  # why\n    print(1)\n",
    "from a import f\nf()\n",
  ],
  ts: [
    "export function f(): void { g(); }\nexport function g() {}\n",
    "export function f(): void { const local = () => 1; local(); }\nexport function g() {}\n",
    "export function g() {\n}\n/** Why. */\nexport function f(\n): void {\n  log(1);\n}\n",
    'import { f } from "./a";\nf();\n',
  ],
  java: [
    "class A { static void f(Map<K, int[]> m) { f(); } static void f() {} }\n",
    "class A { static void f(Map<K, int[]> m) { new Thread() { void run() {} }; } static void f() {} }\n",
    "class A {\n  static void f() {}\n  static void f(\n    final @Nonnull Map< K,\n int [] > m) { log(); }\n}\n",
    "class B { void run() { A.f(); } }\n",
  ],
  go: [
    "package p\ntype T int\nfunc (T) f() { g() }\nfunc g() {}\n",
    "package p\ntype T int\nfunc (T) f() { type local struct{} }\nfunc g() {}\n",
    "package p\nfunc g() {\n}\n// Why.\nfunc (t T) f() {\n\tlog(1)\n}\ntype T int\n",
    "package p\nfunc run(t T) { t.f() }\n",
  ],
};

describe.each(Object.entries(VERSIONS))("in .%s", (extension, [first, otherBodies, reordered, user]) => {
  const path = `r/a.${extension}`;
  const start = () => indexed({ [path]: first, [`r/b.${extension}`]: user });
  const usersCalls = async (vital) => (await edgesOf(vital)).filter((edge) => /^r\/b\..* calls /.test(edge));

  test("a body edit resolves one file, and keeps the edges that lead to it", async () => {
    const { vital, write } = await start();
    const before = await usersCalls(vital);
    write(path, otherBodies);
    const progress = [];
    await vital.index({ onProgress: (step) => progress.push(step) });
    expect(progress.at(-1)).toEqual({ repo: "r", phase: "resolving", done: 1, total: 1 });
    expect(before).toHaveLength(1);
    expect(await usersCalls(vital)).toEqual(before);
  });

  test("ids survive reformatting, reordering and body edits", async () => {
    const { vital, write, index } = await start();
    const ids = async () => (await rowsOf(vital, "object")).map(({ id }) => id).sort();
    const before = await ids();
    write(path, reordered);
    await index();
    expect(await ids()).toEqual(before);
  });
});
