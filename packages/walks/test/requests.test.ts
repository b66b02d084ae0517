import { describeCalls, describeEndpoints, describeImpact, describeNeighbours, describePath } from "@vital/describe";
import { STORE_FRONT } from "@vital/testing/store-front";
import { indexed, indexedOnce, rowsOf } from "@vital/testing/workspace";
import { MultiDirectedGraph } from "graphology";
import { parse as parseGexf } from "graphology-gexf";
import { parse as parseGraphml } from "graphology-graphml";
import { describe, expect, test } from "vitest";

const { vital } = indexedOnce(STORE_FRONT);
const names = (endpoints) => endpoints.map(({ name }) => name);
const hops = (steps) => steps.map(({ object, endpoint }) => [object.name, endpoint].filter(Boolean).join(" by "));

describe("the list of endpoints", () => {
  test("has callers, tests apart, and each kind of request that reaches none", async () => {
    expect(describeEndpoints(await vital.endpoints()).join("\n")).toMatchInlineSnapshot(`
      "Endpoints with callers (3):
        billing/server.js
          POST /charges -> debit, line 7
            <- orders/handlers.js#place, line 2
        orders/handlers.js
          POST /api/orders -> place, line 1; 1 test
            <- web/shop.js#checkout, line 2
          GET /api/orders/{id} -> find, line 4
            <- web/shop.js#load, line 4
      Endpoints with no caller in the index but tests (3; 1 request could not be worked out, and may reach some):
        orders/app.js
          GET /health, line 17
        orders/handlers.js
          GET /api/orders/recent -> recent, line 5
          DELETE /api/orders/{id} -> cancel, line 6; 1 test
      Requests that nothing in the index serves (1):
        web/shop.js
          GET /api/coupons <- others, line 6
      Requests to outside hosts (1):
        web/shop.js
          POST https://api.stripe.com/v1/tokens <- others, line 7
      Requests that could not be worked out (1):
        web/shop.js
          GET {next} <- others, line 8"
    `);
  });

  test("is narrowed by a repo, but counts callers and unknown requests in any", async () => {
    const { called, unserved, unknown, totals } = await vital.endpoints({ repos: ["billing"] });
    expect(called).toMatchObject([{ name: "POST /charges", callers: [{ from: "orders/handlers.js#place" }] }]);
    expect([unserved, unknown, totals.uncalled]).toEqual([[], [], 0]);
    expect((await vital.endpoints({ repos: ["orders"] })).totals).toMatchObject({ unknown: 0, possibleCallers: 1 });
    await expect(vital.endpoints({ repos: ["none"] })).rejects.toThrow('No repo is called "none"');
  });

  test("is narrowed by words, by a URL, by protocol and by list, and a limit leaves the totals", async () => {
    expect(names((await vital.endpoints({ query: "post /api" })).called)).toEqual(["POST /api/orders"]);
    expect(names((await vital.endpoints({ query: "GET /api/orders/9" })).called)).toEqual(["GET /api/orders/{id}"]);
    expect(describeEndpoints(await vital.endpoints({ protocol: "grpc" }))).toEqual([
      "No endpoint or request was found.",
    ]);
    expect((await vital.endpoints({ only: "unserved" })).totals).toMatchObject({
      called: 0,
      uncalled: 0,
      unserved: 1,
      outside: 0,
    });
    const { uncalled, totals, cut } = await vital.endpoints({ only: "uncalled", limit: 1 });
    expect([uncalled.length, totals.uncalled, totals.called, totals.unserved]).toEqual([1, 3, 0, 0]);
    expect(cut).toEqual(["1 of 3 endpoints without callers are listed. Raise the limit."]);
  });

  test("leaves out a wrapper's own request and a guess, and does not call a pattern unserved", async () => {
    const { vital } = await indexed({
      "api/app.js": STORE_FRONT["billing/server.js"].replace("/charges", "/v1/charges/all"),
      "web/a.js": `
        const send = (path) => fetch(\`/v1/\${path}\`, { method: "POST" });
        export const pay = () => send("charges/all");
        export const refund = () => send("refunds");
        export const any = () => fetch(\`/v1/\${window.kind}/all\`, { method: "POST" });
        export const cached = (store) => store.get("/v1/nothing");
      `,
    });
    const { called, unserved, unknown } = await vital.endpoints();
    expect(called[0].callers.map(({ from }) => from)).toEqual(["web/a.js#pay"]);
    expect(unserved).toMatchObject([{ from: "web/a.js#refund", address: "POST /v1/refunds" }]);
    expect(unknown).toMatchObject([{ from: "web/a.js#any", outcome: "ambiguous" }]);
  });

  test("says when an endpoint without callers has a handler that is requested otherwise", async () => {
    const server = `${STORE_FRONT["billing/server.js"]}  app.put("/charges", debit);`;
    const { vital } = await indexed({ ...STORE_FRONT, "billing/server.js": server });
    const listed = await vital.endpoints({ query: "PUT /charges" });
    expect(describeEndpoints(listed)).toContain("      its handler is requested as POST /charges");
  });

  test("does not take a generated function that nothing uses for a caller, nor a generated client's runtime", async () => {
    const { vital } = await indexed({
      "api/app.js": STORE_FRONT["billing/server.js"],
      "web/client.gen.js":
        'export const version = () => fetch("/version");\nexport const send = () => fetch(state.url);\n',
      "web/sdk.js":
        '// Code generated by a tool. DO NOT EDIT.\nexport const charge = () => fetch("/charges", { method: "POST" });\n',
    });
    const { uncalled, unknown } = await vital.endpoints();
    expect(unknown).toEqual([]);
    expect(uncalled).toMatchObject([{ callers: [{ from: "web/sdk.js#charge", isUnused: true }] }]);
  });
});

describe("a walk", () => {
  test("crosses requests in both directions, and says by which endpoint", async () => {
    expect(hops((await vital.callers({ target: "debit", depth: 2 })).steps)).toEqual([
      "place by POST /charges",
      "checkout by POST /api/orders",
      "testPlacing by POST /api/orders",
    ]);
    const onward = ["place by POST /api/orders", "debit by POST /charges", "fee"];
    expect(hops((await vital.callees({ target: "checkout", depth: 3 })).steps)).toEqual(onward);
    const path = await vital.path({ from: "checkout", to: "fee" });
    expect([hops(path.steps), path.notes]).toEqual([onward, []]);
    expect(describePath(path)).toContain("billing/server.js#debit [POST /charges]");
    expect(describeNeighbours(await vital.neighbours({ target: "debit" }))).toContain(
      "  <- requests orders/handlers.js#place [POST /charges]",
    );
  });

  test("lists the requests that have no edge, and never says none beside them", async () => {
    expect(describeCalls(await vital.callees({ target: "others" }), "callees").join("\n")).toMatchInlineSnapshot(`
      "Callees of web/shop.js#others:
        none in the graph
      3 requests with no known handler:
        GET /api/coupons, line 6 [unserved]
        POST https://api.stripe.com/v1/tokens, line 7 [outside host]
        GET {next}, line 8 [address unknown]"
    `);
    expect(describeCalls(await vital.callers({ target: "recent" }), "callers").join("\n")).toMatchInlineSnapshot(`
      "Callers of orders/handlers.js#recent:
        none in the graph
      1 request could not be worked out, and may reach it:
        web/shop.js#others requests GET {next}, line 8"
    `);
    expect((await vital.callers({ target: "cancel" })).unlinked).toBeUndefined();
    expect((await vital.callers({ target: "fee" })).unlinked).toBeUndefined();
    expect((await vital.path({ from: "others", to: "fee" })).unlinked.count).toBe(1);
  });

  test("of impact reaches the services that break, and the tests that arrive by HTTP", async () => {
    const impact = await vital.impact({ target: "fee" });
    expect(hops(impact.tests)).toEqual(["testPlacing by POST /api/orders"]);
    expect(impact.repos.map(({ name }) => name)).toEqual(["billing", "orders", "web"]);
    expect(describeImpact(impact)).toContain(
      "  3  web/shop.js#checkout requests handlers.js#place, line 2 [POST /api/orders]",
    );
  });

  test("of impact leads from middleware to the callers of its own routes only", async () => {
    const { steps, tests } = await vital.impact({ target: "requireUser" });
    expect(steps.filter(({ kind }) => kind === "requests")).toMatchObject([
      { object: { name: "checkout" }, via: "orders/handlers.js#place", endpoint: "POST /api/orders" },
    ]);
    expect(hops(tests)).toEqual(["testPlacing by POST /api/orders"]);
  });
});

test.each([
  ["graphml", parseGraphml],
  ["gexf", parseGexf],
])("an export as JSON lines or %s has the endpoint", async (format, parse) => {
  const [from, to, endpoint] = ["orders/handlers.js#place", "billing/server.js#debit", "POST /charges"];
  const graph = parse(MultiDirectedGraph, await vital.exportGraph({ format }));
  expect(graph.getEdgeAttributes(graph.outEdges(from, to)[0])).toMatchObject({ kind: "requests", endpoint });
  expect(await rowsOf(vital, "edge")).toContainEqual(expect.objectContaining({ from, to, endpoint }));
});
