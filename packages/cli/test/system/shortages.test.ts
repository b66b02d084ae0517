// What the machine lacks fails the command and blames no file. What a file takes costs only that file.

import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { indexRepos } from "@vital/ingest";
import { ALL_REPOS } from "@vital/model";
import { COMMAND, fingerprintOf, terminal, until } from "@vital/testing/command";
import { storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { installation } from "../packaging/installation.ts";

const FILES = { "app/a.py": "def one(): pass\n" };
/** Too large for the main thread. */
const LARGE = `def two():\n    """${"Padding.\n".repeat(15_000)}"""\n`;
/** The scanner seeks each comment's end, for minutes, and reports no progress meanwhile. */
const ENDLESS = `${"/*".repeat(400)}\n`.repeat(2000);

const nodeUnder = (limit, words, { root, env }) =>
  spawnSync("bash", ["-c", `ulimit ${limit}; exec "$@"`, "-", process.execPath, ...words], {
    cwd: root,
    env,
    encoding: "utf8",
  });

test.runIf(process.platform === "linux").each([
  ["the main thread", "def two(): pass\n"],
  ["a worker", LARGE],
])("with no memory for the parser in %s, the old graph stays until the next run", async (_, text) => {
  const space = terminal(FILES);
  await space.index();
  const before = await fingerprintOf(space.vital);
  space.write("app/a.py", text);
  expect(nodeUnder("-v 8000000", [COMMAND, "index"], space)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^vital: app\/a.py: The parser for python could not start .*"ulimit -v".*\n$/),
  });
  expect(await fingerprintOf(space.vital)).toBe(before);
  expect(await space.succeed(["index"])).toBe("app: 1 file (1 parsed), 2 objects\n");
});

test.runIf(process.platform === "linux")("with no addresses left for a thread, the command does not crash", () => {
  expect(nodeUnder("-v 2000000", [COMMAND, "index", "app"], terminal({ "app/a.py": LARGE }))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^vital: A thread could not start \("ulimit -v".*\n$/),
  });
});

test("a process that runs out of open files gets an error, and can index once it has some", () => {
  const space = terminal({ ...FILES, "app/b.py": "b = 1\n", "app/c.go": "package c" });
  const script = `
    import { closeSync, openSync } from "node:fs";
    import { openVital } from ${JSON.stringify(new URL("../../../../dist/js/index.js", import.meta.url))};
    const [vital, taken] = [openVital(), []];
    const takeAll = () => { try { for (;;) taken.push(openSync("app/a.py")); } catch {} };
    const error = await vital.index({ sources: ["app"], onProgress: takeAll }).catch((error) => error);
    for (const file of taken) closeSync(file);
    console.log(JSON.stringify([error.kind, error.message, (await vital.index({ sources: ["app"] })).repos]));
    await vital.close();`;
  expect(JSON.parse(nodeUnder("-n 256", ["--input-type=module", "-e", script], space).stdout)).toMatchObject([
    "failure",
    expect.stringMatching(/^app\/c.go: .*EMFILE.*"ulimit -n"/),
    [{ files: 3, skipped: [] }],
  ]);
});

test("a grammar that is missing fails the index", () => {
  const { folder, link, run } = installation(terminal(FILES));
  link("node_modules/libsql");
  rmSync(join(folder, "dist/grammars"));
  expect(run("index", "app")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^vital: app\/a.py: The parser for python could not start .*install Vital again.\n$/),
  });
});

test("a file that would fill the command's heap is parsed in another", async () => {
  const { succeed } = terminal({ "app/table.py": `TABLE = [\n${`${"1,".repeat(16)}\n`.repeat(25_000)}]\n` });
  expect(await succeed(["index", "app"], { NODE_OPTIONS: "--max-old-space-size=32" })).toBe(
    "app: 1 file (1 parsed), 2 objects\n",
  );
});

function indexing(files) {
  const { root, options, write } = terminal(files);
  const store = storeOf(options);
  const request = { name: "app", source: join(root, "app"), replaces: false };
  return { store, write, index: async (timeLimitMs) => (await indexRepos(store, [request], { timeLimitMs })).repos[0] };
}

test("a file that never ends is skipped, and left for the next run to try", async () => {
  const { store, index } = indexing({ "app/Stuck.kt": ENDLESS, "app/a.txt": "Some text.\n" });
  expect(await index(100)).toMatchObject({
    files: 1,
    skipped: [{ path: "Stuck.kt", reason: "too slow to parse: over 0.1 s" }],
  });
  const [{ refused }] = await store.read(ALL_REPOS, (snapshot) => snapshot.repoRecords());
  expect(refused).toMatchObject([{ path: "Stuck.kt", stamp: "" }]);
});

test("if the system kills the process that parses a file, the index fails", async () => {
  const { index } = indexing({ "app/Stuck.kt": ENDLESS });
  const failure = index(100).catch((error) => error);
  const ownChild = () =>
    execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).match(
      new RegExp(`^ *(\\d+) +${process.pid} .*extraction-process`, "m"),
    )?.[1];
  process.kill(Number(await until(ownChild)), "SIGKILL");
  expect(await failure).toMatchObject({
    kind: "failure",
    message: expect.stringMatching(/^The process that parses app\/Stuck.kt failed .* memory is free/),
  });
});
