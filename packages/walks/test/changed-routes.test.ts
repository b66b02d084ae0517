import { describeImpact } from "@vital/describe";
import { STORE_FRONT } from "@vital/testing/store-front";
import { reopened, workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";
import { MESSAGES } from "./messages.ts";

/** The impact of replacing texts in one repo's files, with the index as it is on one side of that. */
async function impactOf(side, edits, files = STORE_FRONT) {
  const space = workspace(files);
  const [repo] = edits[0][0].split("/");
  space.commit(repo);
  if (side === "before") await space.index();
  for (const [path, old, text] of edits) space.write(path, files[path].replace(old, text));
  if (side === "after") await space.index();
  return reopened(space, { refresh: false }).impact({ diff: `${space.git(repo, "diff")}\n` });
}

const brokenIn = ({ broken = [] }) => broken.map(({ from, endpoint }) => `${from.split("#")[1]}: ${endpoint}`).sort();

describe.each(["before", "after"])("with the index from %s the change", (side) => {
  test.each([
    ["renamed", '"/charges"', '"/debits"'],
    ["given another method", "app.post", "app.put"],
    ["removed", 'app.post("/charges", debit);', ""],
  ])("a route that is %s outside its handler breaks its callers, and theirs", async (_, old, text) => {
    const impact = await impactOf(side, [["billing/server.js", old, text]]);
    expect(impact.broken).toEqual([
      {
        from: "orders/handlers.js#place",
        to: "billing/server.js#debit",
        protocol: "http",
        endpoint: "POST /charges",
        confidence: "resolved",
        lines: [2],
        changed: "endpoint",
      },
    ]);
    expect(impact.steps[0]).toMatchObject({ object: { name: "place" }, depth: 1, endpoint: "POST /charges" });
    expect(impact.steps.map(({ object }) => object.name)).toContain("checkout");
    expect(impact.tests.map(({ object }) => object.name)).toEqual(["testPlacing"]);
    expect(describeImpact(impact).join("\n")).toContain(
      "Requests that no longer arrive:\n  POST /charges -> billing/server.js#debit\n    <- orders/handlers.js#place, line 2",
    );
  });

  test.each(["/api/purchases", "/v2/api/orders"])(
    "a prefix that becomes %s in another file breaks all under it",
    async (prefix) => {
      expect(brokenIn(await impactOf(side, [["orders/paths.js", "/api/orders", prefix]]))).toEqual([
        "checkout: POST /api/orders",
        "load: GET /api/orders/{id}",
        "testCancelling: DELETE /api/orders/{id}",
        "testPlacing: POST /api/orders",
      ]);
    },
  );

  test("a renamed handler or parameter, and a caller that follows its route, are not broken", async () => {
    const impact = await impactOf(side, [
      [
        "orders/app.js",
        /\bfind\b|:id(?=", find)|delete\("/g,
        (old) => ({ find: "get", ":id": ":key" })[old] ?? `${old}/old`,
      ],
      ["orders/handlers.js", "find", "get"],
      ["orders/test/orders.test.js", "/7", "/old/7"],
    ]);
    expect(brokenIn(impact)).toEqual([]);
  });

  test("a request that is changed to what nothing serves is broken, and its server is no dependent", async () => {
    const impact = await impactOf(side, [["orders/handlers.js", "/charges", "/debits"]]);
    expect(impact.broken).toMatchObject([{ endpoint: "POST /charges", changed: "request", lines: [2] }]);
    expect(impact.repos.map(({ name }) => name)).not.toContain("billing");
  });

  test.each([
    ["subscriber", "mail/read.js", "endpoint", "announce"],
    ["publisher", "shop/buy.js", "request", "listen"],
  ])("a topic that its %s renames leaves the other side behind", async (_, path, changed, dependent) => {
    const { broken, steps } = await impactOf(side, [[path, "order.placed", "order.made"]], MESSAGES);
    expect(broken).toMatchObject([{ from: "shop/buy.js#announce", to: "mail/read.js#listen", changed }]);
    expect(steps).toMatchObject([{ object: { name: dependent }, endpoint: "order.placed" }]);
  });

  test("a gateway's rule that is changed breaks what went through it", async () => {
    const files = {
      ...STORE_FRONT,
      "web/pay.js": 'export const pay = () => fetch("/till/charges", { method: "POST" });\n',
      "web/nginx.conf": "server {\n  location /till/ {\n    proxy_pass http://billing:8080/;\n  }\n}\n",
    };
    const impact = await impactOf(side, [["web/nginx.conf", "/till/", "/cashier/"]], files);
    expect(brokenIn(impact)).toEqual(["pay: POST /charges"]);
    expect(impact.steps.map(({ object }) => object.name)).toEqual(["pay"]);
  });
});
