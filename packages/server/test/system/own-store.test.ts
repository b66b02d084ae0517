import { rmSync } from "node:fs";
import { SHOP, stdioAgent } from "@vital/testing/clients";
import { terminal, until } from "@vital/testing/command";
import { expect, test } from "vitest";

const NEAREST = { VITAL_STORE: "" };

test("an agent in a worktree inside the checkout gets that worktree's code, and a command with the checkout's store is warned", async () => {
  const space = terminal(SHOP);
  const inside = "shop/.worktrees/feature";
  space.commit("shop");
  await space.succeed(["index"], NEAREST, "shop");
  space.git("shop", "worktree", "add", "-q", ".worktrees/feature");
  space.write(`${inside}/tax.py`, "def total(net):\n    return 0\n");

  const warned = await space.run(["context", "total", "--store", "../../.vital"], NEAREST, inside);
  expect(warned.stderr).toContain(
    `not this worktree. To give it its own, run "vital index --store .vital" in ${space.root}/${inside}.`,
  );
  const agent = await stdioAgent(space, { cwd: inside, env: NEAREST });
  expect(await agent.ask("show", { target: "total" })).toMatch(/^feature\/tax.py#total\n.*return 0\n$/s);
  const commit = space.commit(inside);
  await until(async () => (await agent.ask("provenance", { target: "total" })).includes(`commit: ${commit}\n`));

  expect(await space.run(["context", "total"], NEAREST, inside)).toMatchObject({
    stdout: expect.stringContaining("return 0"),
    stderr: "",
  });
  expect(await space.succeed(["show", "total"], NEAREST, "shop")).toContain("return net * (1 + rate())");
});

test.each([{}, { "vital.config.json": '{ "repos": ["api"] }' }])(
  "with another project's store further up, a server indexes its own project, given %j",
  async (more) => {
    const space = terminal({
      "api/rates.py": "def fetch_rates(): pass\n",
      "blog/posts.py": "def fetch_posts(): pass\n",
      ...more,
    });
    await space.index(["api"]);
    const agent = await stdioAgent(space, { cwd: "blog", env: { ...NEAREST, HOME: space.root } });
    await until(async () => (await agent.ask("search", { query: "fetch" })).includes("fetch_posts"));
    expect(await agent.ask("search", { query: "fetch" })).not.toMatch(/fetch_rates|This folder/);
    expect((await space.vital.status()).repos).toMatchObject([{ name: "api" }]);
  },
);

test("an index that is deleted, as by git clean, is made again for the next call", async () => {
  const space = terminal(SHOP);
  const agent = await stdioAgent(space);
  await agent.ask("show", { target: "total" });
  rmSync(`${space.root}/.vital`, { recursive: true });
  expect(await agent.ask("show", { target: "total" })).toContain("def total");
});
