import { readFileSync } from "node:fs";
import { AT_REST, leftovers } from "@vital/testing/servers";
import { STORE_FRONT } from "@vital/testing/store-front";
import { team } from "@vital/testing/team";
import { expect, test } from "vitest";

test("the manual's recipes give the requests between repos, also once a route has been renamed", async () => {
  const { vital, index, write, cypher } = team(STORE_FRONT);
  const manual = readFileSync(new URL("../../../../docs/graph.md", import.meta.url), "utf8");
  const recipes = [...manual.matchAll(/```cypher\n([^`]*REQUESTS[^`]*)```/g)].map(([, recipe]) => recipe);
  const parameters = { name: "fee", caller: "checkout", endpoint: "/charges" };
  const answers = () => Promise.all(recipes.map((recipe) => cypher(recipe, parameters)));
  for (const repo of ["web", "orders", "billing"]) await index([repo]);
  const ofWeb = ["web", "orders", ["GET /api/orders/{id}", "POST /api/orders"]];
  expect(await answers()).toEqual([
    [[["checkout", "place", "debit", "fee"]]],
    [["orders", "billing", ["POST /charges"]], ofWeb],
    [["POST /charges", "billing/server.js#debit", "orders/handlers.js#place", [2]]],
  ]);

  write("billing/server.js", STORE_FRONT["billing/server.js"].replace("/charges", "/debits"));
  await index(["billing"]);
  expect(await answers()).toEqual([[], [ofWeb], []]);
  expect((await vital.endpoints({ repos: ["orders"] })).unserved).toMatchObject([{ from: "orders/handlers.js#place" }]);
  expect(await leftovers(cypher)).toEqual(AT_REST);
});
