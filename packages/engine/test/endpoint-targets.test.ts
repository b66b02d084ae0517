import { STORE_FRONT } from "@vital/testing/store-front";
import { indexed, indexedOnce } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const space = indexedOnce({ ...STORE_FRONT, "web/health": "A file named as a route is.\n" });
const { vital } = space;
const LOG =
  '10.0.0.7 - - [12/Mar/2026:10:01:44 +0000] "DELETE /api/orders/4812?force=1 HTTP/1.1" 500 31 "-" "curl/8.5"';

describe("a target", () => {
  test.each([
    ["POST /api/orders", "place"],
    ["post /api/orders/", "place"],
    ["/charges", "debit"],
    ["GET /api/orders/{key}", "find"],
    ["GET /api/orders/:id", "find"],
    ["GET /api/orders/<int:id>", "find"],
    ["GET /orders/12", "find"],
    ["/api/orders/recent", "recent"],
    ["GET /recent", "recent"],
    ["DELETE https://shop.example.com/api/orders/9f2?at=12:30", "cancel"],
    ["DELETE /api/orders/7 HTTP/1.1", "cancel"],
    ["POST https://shop.example.com/edge/pay/charges#top", "debit"],
    ["localhost:8080/charges", "debit"],
    ["GET /health", "GET /health"],
  ])("%s leads to %s", async (target, name) => {
    expect((await vital.show({ target })).object.name).toBe(name);
  });

  test("that fits several handlers is as a name that several objects have", async () => {
    const candidates = ["orders/handlers.js#cancel", "orders/handlers.js#find"];
    await expect(vital.callers({ target: "/api/orders/{id}" })).rejects.toMatchObject({ kind: "usage", candidates });
    const { matches } = await vital.provenance({ target: "/api/orders/3" });
    expect(matches.map(({ reason }) => reason)).toEqual([
      "it handles DELETE /api/orders/{id}",
      "it handles GET /api/orders/{id}",
    ]);
  });

  test("is a file before it is a route, and a missing file is no route", async () => {
    expect((await vital.show({ target: `${space.root}/web/health` })).object.id).toBe("web/health#<module>");
    await expect(vital.show({ target: "/home/someone/charges" })).rejects.toThrow("is not in the index");
    await expect(vital.show({ target: "PUT /charges" })).rejects.toThrow('No route in the index serves "PUT /charges"');
    await expect(vital.show({ target: "http://localhost:8080" })).rejects.toThrow("No route in the index");
  });
});

describe("a query", () => {
  test.each([
    ["POST /charges", "debit", "POST /charges"],
    ["Why does `GET /orders/17` return the wrong checkout?", "find", "GET /api/orders/{id}"],
    ["Users see an error at https://shop.example.com/api/orders/recent.", "recent", "GET /api/orders/recent"],
    [LOG, "cancel", "DELETE /api/orders/{id}"],
    ['{"level":"error","method":"DELETE","path":"/api/orders/3"}', "cancel", "DELETE /api/orders/{id}"],
  ])("%s leads with %s", async (query, name, endpoint) => {
    expect((await vital.search({ query })).hits[0]).toMatchObject({ object: { name }, endpoint });
    const [first] = (await vital.context({ query, explain: true })).items;
    expect(first.object.name).toBe(name);
    expect(first.reasons).toContain(`it handles ${endpoint}, which the query names`);
  });

  test("follows a request into the next services, and says why", async () => {
    const { items } = await vital.context({ query: "what happens at checkout?", explain: true });
    const reasonsFor = (name) => items.find(({ object }) => object.name === name).reasons;
    expect(reasonsFor("place")).toContain("it handles POST /api/orders, which web/shop.js#checkout requests");
    expect(reasonsFor("debit")).toContain("it handles POST /charges, which orders/handlers.js#place requests");
  });

  test("is not crowded by the tests that request a handler", async () => {
    const tests = Array.from(
      { length: 40 },
      (_, n) => `export const case${n} = () => fetch("/charges", { method: "POST" });\n`,
    );
    const { vital } = await indexed({
      "billing/server.js": STORE_FRONT["billing/server.js"],
      "billing/test/a.test.js": tests.join(""),
    });
    const { items } = await vital.context({ query: "how does debit work?" });
    expect(items.map(({ object }) => object.path)).not.toContain("test/a.test.js");
    expect(items.map(({ object }) => object.name)).toContain("debit");
  });
});
