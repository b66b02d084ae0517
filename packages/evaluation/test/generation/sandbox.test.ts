import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { listen } from "@vital/testing/ports";
import { execRow, passDataRow, shop, TOTAL } from "@vital/testing/shop";
import { workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { Checkouts } from "../../src/data-sets/checkouts.ts";
import { pythonRuntime } from "../../src/data-sets/repoexec/python-runtime.ts";
import { repoExecSuite } from "../../src/data-sets/repoexec/suite.ts";
import { evaluate } from "../../src/index.ts";
import { Sandbox } from "../../src/sandbox.ts";
import { ScratchIndexes } from "../../src/scratch-index.ts";

const SETTINGS = { python: "python3", seconds: 120, memoryMib: 256 };
const PYTHON = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
const NOTHING = { calls: [], variables: {}, paths: [], mounts: {}, overlays: {} };
const open = async (python) => Sandbox.open(await pythonRuntime(python), { ...SETTINGS });
const sandbox = await open("python3");
const outcomeOf = async (script, more, box = sandbox) =>
  (await box.run({ ...NOTHING, script, ...more })).reason ?? "passed";

test("it passes only if every test has run to its end", async () => {
  expect(await outcomeOf("def check(): assert 1", { calls: ["check"] })).toBe("passed");
  expect(await outcomeOf("def check(): assert 0, 'wrong'", { calls: ["check"] })).toBe("AssertionError: wrong");
  expect(await outcomeOf("raise SystemExit(0)")).toBe("SystemExit: 0");
  expect(await outcomeOf("import os; os._exit(0)")).toBe("ended early (0)");
});

test("it cannot reach a server on this machine", async () => {
  const onConnection = vi.fn();
  const server = createServer(onConnection);
  onTestFinished(() => server.close());
  const script = `import socket; socket.create_connection(("127.0.0.1", ${await listen(server)}))`;
  expect(await outcomeOf(script)).toMatch(/^ConnectionRefusedError/);
  expect(onConnection).not.toHaveBeenCalled();
});

test("it reads what is mounted, and neither other files nor the environment; it writes only to its own /tmp", async () => {
  const { root } = workspace({ "repo/a.txt": "kept", "private.txt": "secret" });
  const mounts = { "/input": join(root, "repo") };
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("VITAL_TEST_SECRET", "secret");
  expect(await outcomeOf("assert open('/input/a.txt').read() == 'kept'", { mounts })).toBe("passed");
  expect(await outcomeOf("open('/input/a.txt', 'w')", { mounts })).toMatch(/Read-only file system/);
  expect(await outcomeOf(`open(${JSON.stringify(join(root, "private.txt"))})`)).toMatch(/^FileNotFoundError/);
  expect(await outcomeOf("import os; os.environ['VITAL_TEST_SECRET']")).toMatch(/^KeyError/);
  const scratch = `/tmp/${crypto.randomUUID()}`;
  expect(await outcomeOf(`open('${scratch}', 'w').write('x')`)).toBe("passed");
  expect([existsSync(scratch), readFileSync(join(root, "repo/a.txt"), "utf8")]).toEqual([false, "kept"]);
});

test("memory, scratch space and time are limited", async () => {
  expect(await outcomeOf("bytearray(512 << 20)")).toBe("MemoryError");
  expect(await outcomeOf("open('/tmp/a', 'wb').write(bytes(100 << 20))")).toMatch(/No space left/);
  // Opening it runs a program too, which a busy machine may not finish in a second.
  const impatient = await open("python3");
  impatient.limits.seconds = 1;
  expect(await outcomeOf("import time; time.sleep(3600)", {}, impatient)).toBe("over 1 s");
});

test("an interpreter may be named through links, or through another folder", async () => {
  const { root } = workspace({ "bin/keep": "", "other/keep": "" });
  symlinkSync(PYTHON, join(root, "bin/python3"));
  execFileSync(join(root, "bin/python3"), ["-m", "venv", "--without-pip", join(root, "venv")]);
  const outcomeWith = async (path, script) => outcomeOf(script, {}, await open(`${root}/${path}`));
  expect(await outcomeWith("bin/python3", `open("${root}/bin/keep")`)).toMatch(/^FileNotFoundError/);
  expect(await outcomeWith("other/../venv/bin/python", "import sys; assert sys.prefix.endswith('venv')")).toBe(
    "passed",
  );
});

test("without bubblewrap, nothing is run", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("PATH", workspace().root);
  await expect(open(PYTHON)).rejects.toThrow(/only under bubblewrap, which is missing/);
});

test.each([execRow, passDataRow])("RepoExec's tests pass the reference, and fail a wrong function: %#", async (row) => {
  const { root, files } = shop([row()]);
  const scratchIndexes = new ScratchIndexes();
  onTestFinished(() => scratchIndexes.close());
  const { entries } = await repoExecSuite(files, new Checkouts(root, scratchIndexes), SETTINGS);
  const { assignment, checks } = await entries[0].setUp();
  expect(checks).toEqual({ "reference passes its tests": true, "empty function fails them": true });
  const [wrong, bodyAlone] = [TOTAL.replace("add_tax(subtotal)", "subtotal"), "return round(sum(prices) * 1.2, 2)"];
  expect(await assignment.judge([wrong])).toEqual({ "pass@1": 0, dir: 0.5 });
  expect(await assignment.judge([bodyAlone])).toEqual({ "pass@1": 1, dir: 0 });
  expect(await assignment.judge([TOTAL, wrong, "I cannot say.", ""])).toMatchObject({ "pass@1": 0.25 });
});

test("a task whose reference fails here is left out, with the cause", async () => {
  const { root, files } = shop([execRow({ id: 7, check: `import absent\n${execRow().check}` }), execRow()]);
  const report = await evaluate({ suite: "repoexec", files, repos: root, sandbox: SETTINGS }, { policies: ["graph"] });
  const reason = expect.stringMatching(/^Its reference fails here .*No module named 'absent'.* packages of --python/);
  expect(report).toMatchObject({ tasks: 1, skipped: [{ task: "7_total", reason }] });
});
