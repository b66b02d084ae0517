import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "a client that OpenAPI Generator wrote for fetch is read without its runtime",
  {
    "api/app.js": `
      const app = require("express")();
      function show() {}
      function drop() {}
      app.get("/v1/units/:id", show);
      app.delete("/v1/units/:id", drop);`,
    "web/runtime.ts": `export class BaseAPI { protected async request(context: RequestOpts) { return transport(context); } }`,
    "web/apis/UnitsApi.ts": `
      import * as runtime from "../runtime";
      export class UnitsApi extends runtime.BaseAPI {
        async destroyRaw(parameters) {
          let urlPath = \`/units/{id}/\`;
          urlPath = urlPath.replace(\`{\${"id"}}\`, encodeURIComponent(String(parameters["id"])));
          return await this.request({ path: urlPath, method: "DELETE" });
        }
      }`,
  },
  ["UnitsApi.destroyRaw > DELETE /v1/units/{id} > drop"],
);

checkLinks(
  "a Zodios client's methods are the aliases in its table",
  {
    "api/app.js": `
      const app = require("express")();
      function list() {}
      function drop() {}
      app.get("/api/tags", list);
      app.delete("/api/tags/:id", drop);`,
    "web/client.ts": `
      import { makeApi, Zodios } from "@zodios/core";
      const endpoints = makeApi([
        { method: "get", path: "/tags", alias: "getTags" },
        { method: "delete", path: "/tags/:tag", alias: "deleteTag" },
      ]);
      export const api = new Zodios("/api", endpoints);`,
    "web/tags.ts": `
      import { api } from "./client";
      export const remove = (tag) => api.deleteTag(undefined, { params: { tag } });
      export const setUp = (plugin) => api.use(plugin);`,
  },
  ["remove > DELETE /api/tags/{id} > drop"],
);

checkLinks(
  "autoload may leave folders out of paths, and a key of SWR without a slash is no URL",
  {
    "api/package.json": `{ "dependencies": { "fastify": "5", "@fastify/autoload": "6" } }`,
    "api/server.js": `
      const server = require("fastify")();
      server.register(require("@fastify/autoload"), { dir: path.join(__dirname, "routes"), dirNameRoutePrefix: false });`,
    "api/routes/accounts/index.js": `
      function show() {}
      module.exports = async function accounts(fastify) { fastify.get("/user", show); };`,
    "web/page.js": `
      import useSWR from "swr";
      export const fromServer = () => useSWR("/user", fetcher);
      export const fromStorage = () => useSWR("user", storage);`,
  },
  ["fromServer > GET /user > show"],
);
