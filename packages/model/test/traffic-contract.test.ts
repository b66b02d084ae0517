// What every store owes the port for requests. `npm test` runs this on the embedded store, and `npm run test:team` on Neo4j.
import { ALL_REPOS } from "@vital/model";
import { STORE_FRONT } from "@vital/testing/store-front";
import { indexed, rowsOf, storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const [SERVER, SHOP] = [
  { repo: "billing", path: "server.js" },
  { repo: "web", path: "shop.js" },
];
const DEBIT = "billing/server.js#debit";
const filesOf = (traffic) => traffic.map(({ repo, path }) => `${repo}/${path}`);

async function opened() {
  const space = await indexed(STORE_FRONT);
  const store = storeOf(space.options);
  const read = (part, files, scope = ALL_REPOS) => store.read(scope, (snapshot) => snapshot.traffic(part, files));
  const arriving = (scope = ALL_REPOS) =>
    store.read(scope, (snapshot) => snapshot.neighbours([DEBIT], { direction: "in", kinds: ["requests"], limit: 9 }));
  return { ...space, store, read, arriving };
}

test("traffic is read by part, in order of repo and path, for all files or for some, and within a scope", async () => {
  const { read } = await opened();
  expect(filesOf(await read("wiring"))).toEqual(["billing/server.js", "orders/app.js"]);
  expect(filesOf(await read("requests"))).toEqual(["orders/handlers.js", "orders/test/orders.test.js", "web/shop.js"]);
  const some = [SHOP, SERVER, { repo: "web", path: "absent.js" }, { repo: "orders", path: "test/orders.test.js" }];
  expect(await read("requests", some)).toMatchObject([
    { repo: "orders", isTest: true },
    { ...SHOP, isTest: false },
  ]);
  expect(await read("requests", [])).toEqual([]);
  expect(filesOf(await read("requests", undefined, { repos: ["web"] }))).toEqual(["web/shop.js"]);
  expect(await read("requests", [SHOP], { repos: ["orders"] })).toEqual([]);
});

test("putting traffic replaces one part of one file, and only if the write succeeds", async () => {
  const { store, read } = await opened();
  const [requests, wiring] = [await read("requests"), await read("wiring")];
  const file = { ...SHOP, project: "ü/'", isTest: false, items: [{ is: "setting", name: "A", value: '"\\\n' }] };
  const failing = store.write(async (draft) => {
    await draft.putTraffic("wiring", [file]);
    expect(await draft.traffic("wiring", [SHOP])).toEqual([file]);
    throw new Error("Stopped");
  });
  await expect(failing).rejects.toThrow("Stopped");
  expect(await read("wiring")).toEqual(wiring);

  await store.write((draft) => draft.putTraffic("wiring", [file, { ...wiring[0], items: [] }]));
  expect(await read("wiring")).toEqual([wiring[1], file]);
  expect(await read("requests")).toEqual(requests);
});

test("an edge keeps its endpoint when its handler's file is replaced, and needs both ends in scope", async () => {
  const { write, index, arriving } = await opened();
  const edge = { from: "orders/handlers.js#place", to: DEBIT, kind: "requests", confidence: "resolved", lines: [2] };
  expect(await arriving()).toStrictEqual([{ ...edge, endpoint: "POST /charges" }]);
  write("billing/server.js", STORE_FRONT["billing/server.js"].replace("function fee", "\n\nfunction fee"));
  await index(["billing"]);
  expect(await arriving()).toStrictEqual([{ ...edge, endpoint: "POST /charges" }]);
  expect(await arriving({ repos: ["billing", "web"] })).toEqual([]);
});

test("links across repos follow a route, a request and a repo as they change, as a rebuild would", async () => {
  const { vital, write, index, arriving, read } = await opened();
  const files = { ...STORE_FRONT };
  const endpointsAfter = async (path, old, text) => {
    files[path] = files[path].replace(old, text);
    write(path, files[path]);
    await index([path.split("/")[0]]);
    return (await arriving()).map(({ endpoint }) => endpoint);
  };
  expect(await endpointsAfter("billing/server.js", "/charges", "/debits/:id")).toEqual([]);
  expect(await endpointsAfter("orders/handlers.js", "/charges", "/debits/1")).toEqual(["POST /debits/{id}"]);
  expect(await endpointsAfter("billing/server.js", ":id", ":key")).toEqual(["POST /debits/{key}"]);
  const rebuilt = await rowsOf((await indexed(files)).vital);
  expect(await rowsOf(vital)).toEqual(rebuilt);

  await vital.remove({ repo: "billing" });
  expect(filesOf(await read("wiring"))).toEqual(["orders/app.js"]);
  await index(["billing"]);
  expect(await rowsOf(vital)).toEqual(rebuilt);
});
