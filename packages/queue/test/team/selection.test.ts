import { rmSync } from "node:fs";
import { join } from "node:path";
import { notebook } from "@vital/testing/notebooks";
import { team } from "@vital/testing/team";
import { edgesOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

test("a request carries what to include and the limit on size, and its worker indexes the checkouts inside", async () => {
  const { root, vital, commit, worker } = team({
    "code/app/study.ipynb": notebook(["import lib\nlib.go()"]),
    "code/app/long.py": "x = 1\n".repeat(200),
    "code/core/.gitignore": "lib/\n",
    "code/core/lib/__init__.py": "def go(): pass\n",
  });
  for (const checkout of ["code/app", "code/core"]) commit(checkout);
  await vital.enqueue({ sources: ["code"], include: ["core/lib/"], maxFileSize: "1KB" });
  await vital.enqueue({ sources: ["code"] });
  const { output } = await worker();
  const { repos } = await vital.index({ queue: true });
  expect(repos.map(({ name, files }) => `${name} ${files}`)).toEqual(["code 0", "app 1", "core 2"]);
  expect(output.stderr).toContain("parsed a batch");
  expect(await edgesOf(vital)).toContain("app/study.ipynb#<module> calls core/lib/__init__.py#go");
  rmSync(join(root, "code/core"), { recursive: true });
  await vital.index({ queue: true });
  expect((await vital.status()).repos.map(({ name }) => name)).toEqual(["app", "code"]);
});
