import { stdioAgent } from "@vital/testing/clients";
import { terminal } from "@vital/testing/command";
import { expect, test } from "vitest";

test("the command and a model get the same versions, and see a new lock file or tag without an index", async () => {
  const lock = (version) => JSON.stringify({ packages: [{ name: "acme/kit", version }] });
  const space = terminal({ "kit/composer.json": '{"name": "acme/kit"}', "shop/composer.lock": lock("1.0.0") });
  space.commit("kit");
  await space.index();
  space.git("kit", "tag", "v2.0.0");
  space.write("shop/composer.lock", lock("1.1.0"));
  const text = (use) => `acme/kit (composer), indexed from kit as 2.0.0:\n  ${use}: shop/composer.lock, indirect\n`;
  expect(await space.succeed(["versions", "Acme/Kit", "<2"])).toBe(text("1.1.0 [differs]"));

  const agent = await stdioAgent(space, { words: space.repos, cwd: "." });
  expect(await agent.ask("walk", { kind: "versions" })).toBe(text("1.1.0 [differs]"));
  space.write("shop/composer.lock", lock("2.0.0"));
  await expect
    .poll(() => agent.ask("walk", { kind: "versions", target: "acme/kit" }), { timeout: 60_000 })
    .toBe(text("2.0.0 [same]"));
  await agent.client.close();
});
