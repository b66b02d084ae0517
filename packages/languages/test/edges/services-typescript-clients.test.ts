import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "shop/app.js": `
    const app = require("express")();
    function list() {}
    function add() {}
    function show() {}
    function remove() {}
    app.get("/store/pets", list);
    app.post("/store/pets", add);
    app.get("/store/pets/:id", show);
    app.delete("/store/pets/:id", remove);`,
};

const ROUTES = {
  list: "GET /store/pets",
  add: "POST /store/pets",
  show: "GET /store/pets/{id}",
  remove: "DELETE /store/pets/{id}",
};

/** `callers` has, for each handler, all that reach it. */
const checkCallers = (name, files, callers) =>
  checkLinks(
    name,
    { ...server, ...files },
    Object.entries(callers).flatMap(([handler, keys]) =>
      keys.split(" ").map((key) => `${key} > ${ROUTES[handler]} > ${handler}`),
    ),
  );

checkCallers(
  "what browsers and Node have",
  {
    "web/a.js": `
      const http = require("node:http");
      const made = () => fetch(new Request("/store/pets", { method: "POST" }));
      const withUrl = (id) => fetch(new URL(\`/store/pets/\${id}\`, "http://localhost:1/ignored/").toString());
      function dropped() { const url = new URL("/store/pets", "https://dummy.example.com"); return fetch(url.pathname + url.search); }
      const local = (path) => new URL(path, "http://dummy.com").toString().replace("http://dummy.com", "");
      const replaced = () => fetch(local("/store/pets"));
      function assigned() { const url = new URL(location.origin); url.pathname = "/store/pets"; return fetch(url); }
      function old(id) { const xhr = new XMLHttpRequest(); xhr.open("DELETE", "/store/pets/".concat(id)); }
      const events = () => new EventSource("/store/pets");
      const beacon = () => navigator.sendBeacon("/store/pets");
      const node = () => http.request({ hostname: "shop", port: 80, path: "/store/pets", method: "POST" });
      const decoys = (model, map) => [window.open("/store/pets"), map.get("/store"), model.fetch({ reset: true })];`,
  },
  { add: "made beacon node", show: "withUrl", list: "dropped replaced assigned events", remove: "old" },
);

checkCallers(
  "axios: instances, defaults, and the names under which it is passed around",
  {
    "a/setup.js": 'import axios from "axios";\naxios.defaults.baseURL = "/store";',
    "a/use.js": `
      import axios from "axios";
      const own = axios.create({ baseURL: "/store/pets" });
      const late = axios.create();
      late.defaults.baseURL = "/store/pets";
      export const plain = () => axios.get("pets");
      export const called = (id) => axios({ url: \`/pets/\${id}\`, method: "delete" });
      export const form = () => own.postForm("");
      export const later = () => late.get("/7");
      export const elsewhere = () => own.get("/store/pets", { baseURL: "https://api.example.com" });
      export async function header(seen) { seen.get("pets"); (await own.get("/7")).get("pets"); }`,
    "b/nuxt.config.js": 'export default { axios: { baseURL: "/store" } };',
    "b/page.js": 'export function nuxt({ $axios }) { return $axios.$post("pets"); }',
    "d/nuxt.config.ts": 'export default defineNuxtConfig({ runtimeConfig: { public: { apiBase: "/store" } } });',
    "d/page.ts": 'export const configured = () => $fetch("/pets", { baseURL: useRuntimeConfig().public.apiBase });',
    "c/nest.ts": `
      import { HttpService } from "@nestjs/axios";
      export class Pets {
        constructor(private readonly sender: HttpService, private readonly config: ConfigService) {}
        all() { return this.sender.get(\`\${this.config.get("SHOP")}/pets\`); }
      }`,
    "c/.env.example": "SHOP=http://shop/store",
  },
  { list: "plain configured Pets.all", remove: "called", add: "form nuxt", show: "later header" },
);

checkCallers(
  "ky, got, superagent, ofetch, SWR, jQuery and k6",
  {
    "web/a.ts": `
      import ky from "ky";
      import got from "got";
      import superagent from "superagent";
      import { ofetch } from "ofetch";
      import useSWR from "swr";
      const kitchen = ky.create({ prefixUrl: "/store" }).extend({ retry: 0 });
      const ask = ofetch.create({ baseURL: "/store" });
      export const byKy = () => kitchen.post("pets").json();
      export const byGot = () => got("http://shop/store/pets");
      export const byAgent = (id) => superagent.del(\`/store/pets/\${id}\`).set("a", "b");
      export const byOfetch = () => ask("/pets", { method: "POST" });
      export const usePet = (id) => useSWR(id ? [\`/store/pets/\${id}\`, 1] : null, fetcher);`,
    "web/b.js": `
      function byAjax() { $.ajax({ url: "/store/pets", type: "POST" }); $("a").get(0); }
      function byJson() { jQuery.getJSON("/store/pets", function () {}); }`,
    "web/load.js": `
      import http from "k6/http";
      const BASE = __ENV.TARGET || "http://shop";
      export function one() { http.del(\`\${BASE}/store/pets/1\`); }
      export function many() { http.batch([["GET", BASE + "/store/pets"], { method: "POST", url: BASE + "/store/pets" }]); }`,
  },
  { add: "byKy byOfetch byAjax many", list: "byGot byJson many", remove: "byAgent one", show: "usePet" },
);

checkCallers(
  "Angular with an interceptor's base, and AngularJS",
  {
    "a/base.ts": `
      import { HttpInterceptorFn } from "@angular/common/http";
      export const withBase: HttpInterceptorFn = (req, next) => next(req.clone({ url: \`/store\${req.url}\` }));`,
    "a/pets.ts": `
      import { HttpClient } from "@angular/common/http";
      import { inject } from "@angular/core";
      export class Pets {
        private readonly web = inject(HttpClient);
        private readonly root = "/pets";
        constructor(private other: HttpClient) {}
        all() { return this.web.get<Pet[]>(this.root); }
        drop(id: string) { return this.other.request("delete", \`\${this.root}/\${id}\`); }
      }`,
    "b/old.js": `
      function Old($http, $stateParams) { $http.get("store/pets/" + ($stateParams.id || 0)); $http({ method: "POST", url: "/store/pets" }); }
      function Rest($resource) { var Pet = $resource("/store/pets/:id", {}, { drop: { method: "DELETE" } }); Pet.query(); Pet.drop({ id: 1 }); }`,
  },
  { list: "Pets.all Rest", remove: "Pets.drop Rest", show: "Old", add: "Old" },
);

checkCallers(
  "RTK Query",
  {
    "web/api.ts": `
      import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
      export const api = createApi({
        baseQuery: fetchBaseQuery({ baseUrl: "/store" }),
        endpoints: (build) => ({ all: build.query({ query: () => "pets" }), one: build.query({ query: (id) => \`pets/\${id}\` }) }),
      });`,
    "web/more.ts": `
      import { api } from "./api";
      export const more = api.injectEndpoints({
        endpoints: (builder) => ({ add: builder.mutation({ query(body) { return { url: "pets", method: "POST", body }; } }) }),
      });`,
  },
  { list: "api.endpoints", show: "api.endpoints", add: "more.endpoints" },
);

checkCallers(
  "generated clients",
  {
    "web/generated.ts": `
      import createClient from "openapi-fetch";
      import * as Oazapfts from "@oazapfts/runtime";
      const typed = createClient({ baseUrl: "/store" });
      const oazapfts = Oazapfts.runtime({ baseUrl: "/store" });
      export const openApiFetch = (id) => typed.DELETE("/pets/{id}", { params: { path: { id } } });
      export const lazy = (opts) => oazapfts.fetchJson("/pets", oazapfts.json({ ...opts, method: "POST" }));
      export const heyApi = (options) => (options.client ?? client).post({ url: "/store/pets", ...options });
      export const codegen = (id) => __request(OpenAPI, { method: "GET", url: "/store/pets/{id}", path: { id } });
      export const orval = (id) => customInstance({ url: \`/store/pets/\${id}\`, method: "DELETE" });
      export async function forAxios(id, options = {}) {
        const localVarPath = \`/store/pets/{id}\`.replace(\`{\${"id"}}\`, encodeURIComponent(String(id)));
        const localVarUrlObj = new URL(localVarPath, DUMMY_BASE_URL);
        const localVarRequestOptions = { method: "DELETE", ...baseOptions, ...options };
        localVarRequestOptions.headers = {};
        return { url: toPathString(localVarUrlObj), options: localVarRequestOptions };
      }
      export class Sdk {
        forFetch(given) { return this.request({ path: \`/store/pets/{id}\`.replace(\`{\${"id"}}\`, given.id), method: "GET" }); }
        nswag(id) {
          let url_ = this.baseUrl + "/store/pets/{id}?";
          url_ = url_.replace("{id}", encodeURIComponent("" + id));
          url_ = url_.replace(/[?&]$/, "");
          let options_ = { method: "DELETE" };
          return this.http.fetch(url_, options_);
        }
      }`,
  },
  { remove: "openApiFetch orval forAxios Sdk.nswag", add: "lazy heyApi", show: "codegen Sdk.forFetch" },
);

checkCallers(
  "test clients send requests, and mocks neither send nor serve",
  {
    "shop/test/a.test.js": `
      const request = require("supertest");
      const chai = require("chai");
      const app = require("../app");
      const agent = request.agent(app);
      async function direct() { const res = await request(app).get("/store/pets").expect(200); res.get("Location"); }
      const kept = () => agent.post("/store/pets").send({});
      const byChai = () => chai.request(app).delete("/store/pets/1");`,
    "e2e/a.spec.ts": `
      import { test } from "@playwright/test";
      async function played({ page }) { await page.request.post("/store/pets"); await page.route("/store/pets/1", () => {}); }
      function cypress() { cy.request("DELETE", "/store/pets/1"); cy.intercept("GET", "/store/pets"); }`,
    "web/mocks.ts": `
      import { http } from "msw";
      import nock from "nock";
      export const handlers = [http.get("/store/pets", () => {})];
      nock("http://shop").get("/store/pets").reply(200).post("/store/pets").reply(201);`,
  },
  { list: "direct", add: "kept played", remove: "byChai cypress" },
);

const asking = (prefix) => `export const load = () => fetch("${prefix}/pets");`;

for (const [name, path, text] of [
  [
    "Vite",
    "vite.config.ts",
    `import { defineConfig } from "vite";
    export default defineConfig(({ mode }) => {
      return { server: { proxy: { "/zoo": { target: "http://shop", rewrite: (path) => path.replace(/^\\/zoo/, "/store") } } } };
    });`,
  ],
  [
    "webpack",
    "webpack.config.js",
    'module.exports = { devServer: { proxy: [{ context: ["/zoo"], target: "http://shop", pathRewrite: { "^/zoo": "/store" } }] } };',
  ],
  ["Angular", "proxy.conf.json", '{ "/zoo/**": { "target": "http://shop", "pathRewrite": { "^/zoo": "/store" } } }'],
  [
    "Next.js",
    "next.config.mjs",
    'const config = { async rewrites() { return [{ source: "/zoo/:path*", destination: "http://shop:80/store/:path*" }]; } };\nexport default config;',
  ],
  [
    "Nuxt",
    "nuxt.config.ts",
    'export default defineNuxtConfig({ routeRules: { "/zoo/**": { proxy: "http://shop/store/**" } } });',
  ],
  [
    "http-proxy-middleware",
    "src/setupProxy.js",
    `const { createProxyMiddleware } = require("http-proxy-middleware");
    module.exports = function (app) { app.use("/zoo", createProxyMiddleware({ target: "http://shop/store" })); };`,
  ],
  [
    "express-http-proxy",
    "gateway.js",
    'const proxy = require("express-http-proxy");\nconst app = require("express")();\napp.use("/zoo", proxy("shop/store"));',
  ],
  [
    "Fastify",
    "gateway.js",
    'const app = require("fastify")();\napp.register(require("@fastify/http-proxy"), { upstream: "http://shop", prefix: "/zoo", rewritePrefix: "/store" });',
  ],
])
  checkCallers(
    `the proxy of ${name} forwards a request`,
    { [`web/${path}`]: text, "web/page.js": asking("/zoo") },
    { list: "load" },
  );

checkCallers(
  "wrappers: hooks with inner functions, methods by name, and formats",
  {
    "web/hooks.js": `
      import axios from "axios";
      import util from "util";
      const client = axios.create({ baseURL: "/store" });
      const whole = (url) => (url.startsWith("http") ? url : "/store" + url);
      function useLoaded(url) { useEffect(() => { const load = async () => fetch(whole(url)); load(); }); }
      function useSaving(path) { const saving = useMutation({ mutationFn: (data) => client.post(path, data) }); return saving; }
      const ask = (method, url) => client[method](url);
      const guarded = (sends, url) => sends(url).catch(() => {});
      export const List = () => useLoaded("/pets");
      export const Form = () => useSaving("/pets");
      export const drop = (id) => ask("delete", util.format("/pets/%s", id));
      export const passed = () => guarded(axios.post, "/store/pets");`,
  },
  { list: "List", add: "Form passed", remove: "drop" },
);

checkCallers(
  "components' options, scripts and templates",
  {
    "web/Pets.vue": `
      <template><button @click="drop(1)" /></template>
      <script>
      export default {
        data: () => ({ pets: [] }),
        async asyncData({ $axios }) { await $axios.$get("/store/pets"); },
        methods: { drop(id) { this.$axios.$delete(\`/store/pets/\${id}\`); } },
        watch: { id: { handler(id) { this.$http.get("/store/pets/" + id); } } },
      };
      </script>`,
    "web/mixin.js": 'export const saving = { methods: { save() { return axios.post("/store/pets"); } } };',
    "web/Form.svelte": '<button on:click={() => fetch("/store/pets", { method: "POST" })} />',
    "web/card.ts": `
      import { HttpClient } from "@angular/common/http";
      import { Component } from "@angular/core";
      @Component({ selector: "a-card", template: "<p (click)='load()'></p>" })
      export class Card { constructor(private web: HttpClient) {} load() { this.web.get("/store/pets"); } }`,
  },
  { list: "Pets.asyncData Card.load", remove: "Pets.drop", show: "Pets.watch.id", add: "saving.save <module>" },
);

checkCallers(
  "a page's own origin, and builders that cannot be followed",
  {
    "web/a.js": `
      import { generatePath } from "react-router";
      const own = () => fetch(window.location.protocol + "//" + window.location.host + "/store/pets");
      const relative = (id) => fetch(new URL("store/pets/" + id, window.location.href));
      const built = (id) => fetch(generatePath("/store/pets/:id", { id }), { method: "DELETE" });
      const decoy = () => fetch(translate("/store/pets"));`,
  },
  { list: "own", show: "relative", remove: "built" },
);

checkLinks(
  "Inertia's visits, to named routes too",
  {
    "site/routes/web.php": `<?php
      use Illuminate\\Support\\Facades\\Route;
      Route::post('/posts', function () {})->name('posts.store');
      Route::delete('/posts/{post}', function () {});`,
    "site/resources/js/posts.js": `
      import { router, useForm } from "@inertiajs/vue3";
      const form = useForm({});
      const save = () => form.post(route("posts.store"));
      const drop = (id) => router.delete("/posts/" + id);`,
  },
  ["save > POST /posts > POST /posts", "drop > DELETE /posts/{post} > DELETE /posts/{post}"],
);
