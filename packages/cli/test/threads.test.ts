import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { fingerprintOf, largeRepo, terminal } from "./command.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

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

test.runIf(availableParallelism() > 1)(
  "a thread that cannot start fails the index, and no file is blamed",
  async () => {
    const { root, env, run } = terminal(largeRepo("r", "one", 12));
    const installed = join(root, ".installed");
    mkdirSync(join(installed, "dist"), { recursive: true });
    for (const path of ["package.json", "dist/js"])
      cpSync(join(ROOT, path), join(installed, path), { recursive: true });
    for (const path of ["node_modules", "dist/grammars"]) symlinkSync(join(ROOT, path), join(installed, path));
    writeFileSync(join(installed, "dist/js/worker.js"), "throw new Error('broken')");

    const index = spawnSync(process.execPath, [join(installed, "dist/js/cli.js"), "index", "r"], { cwd: root, env });
    expect([index.status, String(index.stderr)]).toEqual([
      1,
      expect.stringMatching(/^vital: A thread could not start.*\n$/),
    ]);
    expect((await run(["status"])).stderr).toContain("There is no index");
  },
);
