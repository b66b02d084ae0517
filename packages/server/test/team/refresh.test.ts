import { SHOP, serve } from "@vital/testing/clients";
import { team } from "@vital/testing/team";
import { expect, test } from "vitest";

test("a request queues a refresh of a configured repo, and of no other", async () => {
  const space = team({ ...SHOP, "private/plan.py": "" });
  space.commit("shop");
  space.write("vital.config.json", JSON.stringify({ repos: [`file://${space.root}/shop`, "on/another/machine"] }));
  const server = await serve(space);
  expect(await server.send("/v1/repos/private/refresh", {})).toMatchObject({
    status: 400,
    body: { error: { message: 'No repo is called "private". Use one of: shop, machine.' } },
  });
  expect(await server.send("/v1/repos/shop/refresh", { source: "private", ref: "other" })).toMatchObject({
    status: 202,
    body: { queued: [{ name: "shop", source: `file://${space.root}/shop` }] },
  });
  expect((await server.send("/v1/status")).body).toMatchObject({
    repos: [],
    queue: { requests: [{ repo: "shop", state: "waiting" }] },
  });
  await space.worker();
  await space.drained();
  expect((await server.send("/v1/show", { target: "total" })).body.text).toContain("def total");
});
