import { services } from "@vital/testing/servers";
import { indexed, rowsOf } from "@vital/testing/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkVersions } from "../file-versions.ts";

const FIXED = {
  "cart/handlers.js": "exports.list = function list() {};\nexports.add = function add() {};",
  "stock/handlers.js": "exports.count = function count() {};",
  "web/page.js": `
    import { get, post } from "./http";
    export const items = () => get("/items");
    export const add = (id) => post("/items/" + id);
    export const counted = () => fetch(process.env.STOCK + "/count");
    export const proxied = () => fetch("/warehouse/count");
    export const partner = () => fetch("https://shop.example.org/count");`,
  "deploy/README.md": "# Deployment",
};

const routes = (lines) => `
  const router = require("express").Router();
  const { list, add } = require("./handlers");
  ${lines}
  module.exports = router;`;

const app = (prefix) => `
  const app = require("express")();
  app.use(${prefix}, require("./routes"));`;

const stock = (path) => `require("express")().get("${path}", require("./handlers").count);`;

const http = (base, method) => `
  export const get = (path) => fetch(${base} + path);
  export const post = (path) => fetch(${base} + path, { method: "${method}" });`;

/** Each of these decides where a request of another file goes. Null is no file. */
const VERSIONS = {
  "cart/routes.js": [
    routes('router.get("/items", list); router.post("/items/:id", add);'),
    routes('router.get("/things", list); router.post("/items/:id", (req, res) => {});'),
    routes('router.get("/items", add); router.get("/count", list);'),
    null,
  ],
  "cart/app.js": [app('require("./prefix").PREFIX'), app('"/shop/cart"'), null],
  "cart/prefix.js": ['exports.PREFIX = "/basket";', 'exports.PREFIX = "/bag";'],
  "stock/app.js": [stock("/count"), stock("/basket/items"), null],
  "web/http.js": [
    http('"/basket"', "POST"),
    http('"https://other.example.org/basket"', "POST"),
    http('"/basket"', "PUT"),
  ],
  "web/.env.example": ["STOCK=http://stock", "STOCK=https://other.example.org", null],
  "deploy/nginx.conf": [
    "location /warehouse/ {\n  proxy_pass http://stock/;\n}",
    "location /other/ {\n  proxy_pass http://stock/;\n}",
    null,
  ],
  "vital.config.json": ["{}", '{ "services": { "shop.example.org": "stock" } }', '{ "services": { "STOCK": null } }'],
};

const PATHS = Object.keys(VERSIONS);

test("each change to a route, a prefix, a base URL or a gateway reaches the requests, there and back", async () => {
  const edits = PATHS.flatMap((path) => VERSIONS[path].map((_, version) => [path, version + 1]));
  expect([...new Set(await checkVersions(FIXED, VERSIONS, edits))]).toEqual(PATHS);
});

test("the links between services equal a rebuild's after each of a random series of edits", async () => {
  const series = fc.array(fc.tuple(fc.constantFrom(...PATHS), fc.nat(11)), { minLength: 25, maxLength: 25 });
  const property = fc.asyncProperty(fc.noBias(series), async (edits) => {
    expect(await checkVersions(FIXED, VERSIONS, edits)).not.toEqual([]);
  });
  await fc.assert(property, { seed: 3, numRuns: services ? 1 : 2, endOnFailure: true });
});

test("a repo that comes and goes changes the links of the others", async () => {
  const { vital, index } = await indexed({
    ...FIXED,
    "stock/app.js": stock("/count"),
    "cart/app.js": stock("/count").replace("count)", "list)"),
  });
  const counted = async () =>
    (await rowsOf(vital))
      .filter(({ kind, from }) => kind === "requests" && from.endsWith("#counted"))
      .map(({ to }) => to);
  const whole = await rowsOf(vital);
  expect(await counted()).toEqual(["stock/handlers.js#count"]);
  await vital.remove({ repo: "stock" });
  expect(await counted()).toEqual(["cart/handlers.js#list"]);
  await index(["stock"]);
  expect(await rowsOf(vital)).toEqual(whole);
});
