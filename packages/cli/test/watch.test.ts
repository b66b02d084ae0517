import { chmodSync } from "node:fs";
import { terminal, until } from "@vital/testing/command";
import { expect, test } from "vitest";

const FILES = { "app/a.py": "def one():\n    return 1\n" };

/** As on a platform for which the watcher has no build. */
const NO_WATCHER = `
  const Module = require("node:module");
  const load = Module._load;
  Module._load = (name, ...rest) => {
    if (/@parcel\\/watcher-|watcher\\.node$/.test(name)) throw Object.assign(new Error(name), { code: "MODULE_NOT_FOUND" });
    return load(name, ...rest);
  };`;

test("--watch prints a report for each change, and goes with neither a queue nor a schedule", async () => {
  const space = terminal(FILES);
  const watcher = space.start(["index", "--watch", "--json", "app"]);
  await watcher.says("Watching app.");
  space.write("app/b.py", "");
  await until(() => watcher.output.stdout.includes('"files":2'));
  watcher.kill("SIGTERM");
  const { status, stdout } = await watcher.ended;
  expect(status).toBe(0);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).repos[0]),
  ).toMatchObject([
    { files: 1, parsed: 1 },
    { files: 2, parsed: 1 },
  ]);
  expect(await space.run(["index", "--watch", "--queue"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot be used with"),
  });
});

test("where nothing can be watched, it says so and polls", async () => {
  const space = terminal({ ...FILES, "no-watcher.cjs": NO_WATCHER });
  const env = { NODE_OPTIONS: "--require ./no-watcher.cjs" };
  const watcher = space.start(["index", "--watch", "app"], env);
  await watcher.says("Watching app.");
  expect(watcher.output.stderr).toContain("so it is checked every 3 seconds");
  space.write("app/b.py", "");
  await until(() => watcher.output.stdout.includes("app: 2 files (1 parsed)"));
  expect(await space.succeed(["doctor"], env)).toMatch(/^warning +watcher .* so they will be polled/m);
});

test("a git that is interrupted fails the index, rather than have the checkout taken for a plain folder", async () => {
  const space = terminal({ ...FILES, "bin/git": "#!/bin/sh\nkill -INT $$\n" });
  const commit = space.commit("app");
  await space.index(["app"]);
  chmodSync(`${space.root}/bin/git`, 0o755);
  expect(await space.run(["index"], { PATH: `${space.root}/bin` })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("git was stopped"),
  });
  expect((await space.vital.status()).repos[0].commit).toBe(commit);
});
