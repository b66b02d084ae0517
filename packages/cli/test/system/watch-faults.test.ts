import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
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

test.each(["SIGKILL", "SIGSTOP"])("a query does not rely on a watcher that got %s", async (signal) => {
  const space = terminal(FILES);
  const watcher = space.start(["index", "app", "--watch"]);
  await watcher.says("Watching");
  watcher.kill(signal);
  space.write("app/quote.py", "from a import one\n\ndef quote(): one()\n");
  expect(await space.succeed(["callers", "one", "--no-refresh"])).not.toContain("#quote");
  expect(await space.succeed(["callers", "one"])).toContain("#quote");
  // Lets the next query clear its socket away.
  watcher.kill("SIGKILL");
  await watcher.ended;
  await space.succeed(["status"]);
  expect(readdirSync(join(space.root, ".vital")).filter((name) => name.includes("watcher"))).toEqual([]);
});

test("a watcher that is stopped while git runs still ends cleanly", async () => {
  const space = terminal({
    ...FILES,
    "bin/git": '#!/bin/sh\nrm "$STOP" 2>/dev/null && kill $PPID\nPATH=$REAL_PATH exec git "$@"\n',
  });
  space.commit("app");
  chmodSync(`${space.root}/bin/git`, 0o755);
  const { PATH } = process.env;
  const env = { PATH: `${space.root}/bin:${PATH}`, REAL_PATH: PATH, STOP: join(space.root, "stop") };
  const watcher = space.start(["index", "--watch", "app"], env);
  await watcher.says("Watching");
  space.write("stop", "");
  space.write("app/b.py", "");
  expect(await watcher.ended).toMatchObject({ status: 0 });
});
