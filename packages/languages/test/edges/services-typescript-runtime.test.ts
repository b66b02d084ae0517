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
