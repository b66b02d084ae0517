import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { COMMAND, fingerprintOf, largeRepo, terminal } from "@vital/testing/command";
import { expect, test } from "vitest";
import { installation } from "../packaging/installation.ts";

test("threads resolve as one does, in files that reach another repo or a package's shared names", async () => {
  const files = { "lib/lib/__init__.py": "def helper():\n    pass\n", "app/go.mod": "module app\n" };
  for (let n = 100; n < 260; n++) {
    const [from, name] = n % 7 === 3 ? ["lib", "helper"] : [`m${n + 1}`, "run"];
    files[`app/m${n}.py`] = `import ${from}\ndef run():\n    ${from}.${name}()\n`;
    files[`app/p${n}.go`] = `package app\nfunc F${n}() { F${n + 1}() }\n`;
  }
  const { cleanBuild, vital } = terminal(files);
  // Either language's files alone are too few to start a thread for.
  await vital.index({ sources: ["app", "lib"], exclude: ["*.go"] });
  await vital.index({ sources: ["app", "lib"], exclude: ["none"] });
  expect((await vital.callers({ target: "helper", limit: 100 })).steps).toHaveLength(23);
  expect(await cleanBuild(["app", "lib"])).toBe(await fingerprintOf(vital));
});

test("threads build the graph that one thread does, and a closed pipe ends an export quietly", async () => {
  const part = (n) => [
    `r/m${n}.py`,
    `import m${(n + 1) % 10}\n${Array.from({ length: 500 }, (_, k) => `def f${k}():\n    return m${(n + 1) % 10}.f${k}()\n`).join("")}`,
  ];
  const { root, env, cleanBuild, vital } = terminal(Object.fromEntries(Array.from({ length: 40 }, (_, n) => part(n))));
  // A few more files each time are too few to start a thread for.
  for (const tens of ["[1-3]?", "[2-3]?", "3?", "none"])
    await vital.index({ sources: ["r"], exclude: [`m${tens}.py`] });
  expect(await cleanBuild()).toBe(await fingerprintOf(vital));

  const child = spawn(process.execPath, [COMMAND, "export"], { cwd: root, env });
  child.stdout.once("data", () => child.stdout.destroy());
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([status, errors.join("")]).toEqual([0, ""]);
});

test.runIf(availableParallelism() > 1)(
  "a thread that cannot start fails the index, and no file is blamed",
  async () => {
    const { folder, link, run } = installation(terminal(largeRepo("r", "one", 12)));
    link("node_modules/libsql");
    writeFileSync(join(folder, "dist/js/worker.js"), "throw new Error('broken')");
    expect(run("index", "r")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^vital: A thread could not start.*\n$/),
    });
    expect(run("status").stderr).toContain("There is no index");
  },
);
