import { SHOP, serve, stdioAgent } from "@vital/testing/clients";
import { fingerprintOf, largeRepo, terminal, until } from "@vital/testing/command";
import { expect, test } from "vitest";

test("two agents, a watcher and the command make and share one store, and no edit is lost", async () => {
  const space = terminal(SHOP);
  space.commit("shop");
  const watcher = space.start(["index", "--watch", "shop"]);
  const [first, second] = await Promise.all([stdioAgent(space), stdioAgent(space), space.succeed(["index", "shop"])]);
  await watcher.says("Watching shop.");

  const edit = async (agent, name) => {
    for (let round = 0; round < 3; round++) {
      space.write(`shop/${name}.py`, `from tax import total\n\ndef ${name}():\n    return total(${round})\n`);
      await until(async () => {
        const text = await agent.ask("context", { query: name });
        expect(text).not.toMatch(/Cannot use|could not be updated|Another process/);
        return text.includes(`total(${round})`);
      }, 100);
    }
  };
  const command = async () => {
    for (const words of [["index"], ["context", "tax rate"], ["index", "shop"]]) await space.succeed(words);
  };
  await Promise.all([edit(first, "refund"), edit(second, "invoice"), command()]);

  expect(await fingerprintOf(space.vital)).toBe(await space.cleanBuild());
  expect((await space.vital.doctor()).healthy).toBe(true);
  watcher.kill("SIGINT");
  expect(await watcher.ended).toMatchObject({ status: 0, stderr: "Watching shop.\n" });
});

test("a server that is killed in mid-write leaves no helper, no lock and a whole graph", async () => {
  const space = terminal(SHOP);
  await space.index();
  let before;
  let activity;
  // The write is short, so a busy machine may miss it. Then it is tried again, with another version.
  for (let version = 1; !activity?.running?.progress; version++) {
    before = await fingerprintOf(space.vital);
    space.writeAll(largeRepo("shop", `v${version}`, 12));
    const server = await serve(space);
    await until(async () => {
      activity = (await server.send("/v1/activity")).body;
      return activity.running?.progress || activity.runs.length > 0;
    }, 10);
    server.kill("SIGKILL");
    await server.ended;
  }

  const after = await space.cleanBuild();
  expect([before, after]).toContain(await fingerprintOf(space.vital));
  await space.succeed(["index"]);
  expect(await fingerprintOf(space.vital)).toBe(after);
});
