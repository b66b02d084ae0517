import { rmSync } from "node:fs";
import { join } from "node:path";
import { indexed, reopened, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const FILES = {
  "app/tax.py": "def rate():\n    return 0.2\n",
  "app/cart.py": "from tax import rate\n\ndef total(net):\n    return net * rate()\n",
};
const NOTE = 'Stale: app/tax.py changed on disk after the last index. Run "vital index".';

test("with no refresh, every answer says which of its files have changed on disk, until they are indexed", async () => {
  const space = await indexed(FILES);
  const [{ write, index }, vital] = [space, reopened(space, { refresh: false })];
  const saved = await vital.context({ query: "rate" });
  expect(saved).not.toHaveProperty("stale");
  write("app/tax.py", "def rate():\n    return 0.3\n");

  const stale = ["app/tax.py"];
  expect(await vital.context({ query: "rate" })).toMatchObject({ text: saved.text, stale, warnings: [NOTE] });
  expect(await vital.allocate({ query: "", fragments: [{ path: "tax.py" }] })).toMatchObject({
    stale,
    warnings: [NOTE],
  });
  for (const answer of [
    vital.show({ target: "rate" }),
    vital.provenance({ target: "app/tax.py:1" }),
    vital.search({ query: "rate" }),
    vital.callees({ target: "total" }),
    vital.impact({ target: "rate" }),
    vital.neighbours({ target: "total" }),
    vital.verify({ context: saved }),
  ]) {
    expect(await answer).toMatchObject({ stale, notes: expect.arrayContaining([NOTE]) });
  }
  expect(await vital.show({ target: "total" })).not.toHaveProperty("stale");
  await index();
  expect(await vital.context({ query: "rate" })).not.toHaveProperty("warnings");
});

test("a deleted file is stale, but not one saved with other line ends, nor one whose checkout is elsewhere", async () => {
  const space = await indexed(FILES);
  const [{ write, root }, vital] = [space, reopened(space, { refresh: false })];
  write("app/cart.py", Buffer.from(`\uFEFF${FILES["app/cart.py"].replaceAll("\n", "\r\n")}`, "utf16le"));
  rmSync(join(root, "app/tax.py"));
  expect((await vital.context({ query: "total rate" })).stale).toEqual(["app/tax.py"]);
  rmSync(join(root, "app"), { recursive: true });
  expect(await vital.context({ query: "total rate" })).not.toHaveProperty("stale");
});

test("a repo that was indexed at a revision may differ from its folder", async () => {
  const { vital, write, commit } = workspace(FILES);
  await vital.index({ sources: ["app"], ref: commit("app") });
  write("app/tax.py", "def rate():\n    return 0.3\n");
  expect(await vital.context({ query: "rate" })).not.toHaveProperty("stale");
});
