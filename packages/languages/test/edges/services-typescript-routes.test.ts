import { checkLinks } from "@vital/testing/check-edges";

const checkRoutes = (name, files, endpoints) => checkLinks(name, files, [], endpoints);

checkRoutes(
  "Express: lists of paths and middleware, wrappers, bound methods and regular expressions",
  {
    "api/users.js": `
      exports.list = async (req, res) => {};
      exports.show = wrap(async (req, res) => {});`,
    "api/orders.js": `
      class Orders { place() {} cancel = () => {} }
      module.exports = new Orders();`,
    "api/routes.js": `
      const { Router } = require("express");
      const asyncHandler = require("express-async-handler");
      const users = require("./users");
      const orders = require("./orders");
      const router = Router();
      function auth() {}
      function files() {}
      router.get(["/users", "/people"], auth, users.list);
      router.get("/users/:id(\\\\d+)", [auth, users.show]);
      router.route("/orders").post(auth, orders.place.bind(orders)).delete(asyncHandler(orders.cancel));
      router.get(/^\\/files\\/(.*)$/, files);
      router.all("/echo", asyncHandler(async (req, res) => { req.get("host"); res.get("/etag"); }));
      module.exports = router;`,
    "api/late.js": `module.exports = (router) => { router.put("/late", (req, res) => {}); };`,
    "api/app.js": `
      const express = require("express");
      const app = express();
      const inner = express.Router();
      require("./late")(inner);
      app.get("env");
      app.use(express.json());
      app.use("/api", function log() {}, require("./routes"), inner);`,
  },
  [
    "GET /api/users > list",
    "GET /api/people > list",
    "GET /api/users/{id} > show",
    "POST /api/orders > Orders.place",
    "DELETE /api/orders > Orders.cancel",
    "GET /api/files/{*} > files",
    "ANY /api/echo > ANY /echo",
    "PUT /api/late > default.PUT /late",
  ],
);

checkRoutes(
  "Express: routers in classes, from factories and in a table",
  {
    "api/make.ts": `
      import express from "express";
      export const makeRouter = () => express.Router({ mergeParams: true });`,
    "api/routes.ts": `
      import { Router } from "express";
      import { makeRouter } from "./make";
      export class Pets {
        public path = "/pets";
        public router = Router();
        constructor() { this.init(); }
        private init() { this.router.get(\`\${this.path}/:id\`, this.show); }
        show = () => {};
      }
      function one() {}
      function two() {}
      export const a = makeRouter();
      export const b = makeRouter();
      a.get("/one", one);
      b.get("/two", two);
      export function health(db) { const router = Router(); router.get("/", (req, res) => {}); return router; }`,
    "api/app.ts": `
      import express from "express";
      import { a, b, health, Pets } from "./routes";
      const app = express();
      app.use("/v1", new Pets().router);
      app.use("/health", health(null));
      [{ path: "/a", route: a }, { path: "/b", route: b }].forEach((each) => app.use(each.path, each.route));`,
  },
  ["GET /v1/pets/{id} > Pets.show", "GET /a/one > one", "GET /b/two > two", "GET /health > health.GET /"],
);

checkLinks(
  "Fastify: plugins with prefixes, options, loaded folders and injected requests",
  {
    "api/package.json": '{ "dependencies": { "@fastify/autoload": "6" } }',
    "api/users.js": `
      function show() {}
      module.exports = async function (fastify) {
        fastify.get("/:id", { schema: {} }, show);
        fastify.post("/", { schema: {}, handler: async () => {} });
        fastify.route({ method: "PUT", url: "/:id", async handler() {} });
      };`,
    "api/routes/tasks/_id/index.ts": `
      import type { FastifyPluginAsync } from "fastify";
      const plugin: FastifyPluginAsync = async (app) => { app.withTypeProvider().delete("/", async () => {}); };
      export default plugin;`,
    "api/app.js": `
      const app = require("fastify")();
      const path = require("path");
      function ping() {}
      app.register(require("./users"), { prefix: "/users" });
      app.register(async (outer) => { outer.register(async (inner) => inner.get("/ping", ping), { prefix: "/b" }); }, { prefix: "/a" });
      app.register(require("@fastify/autoload"), { dir: path.join(__dirname, "routes"), options: { prefix: "/api" } });`,
    "api/test/app.test.js": `
      async function read(app) { await app.inject({ url: "/users/1" }); }
      async function remove(app) { await app.inject({ method: "DELETE", url: "/api/tasks/1" }); }
      async function chained(app) { await app.inject().get("/a/b/ping"); }`,
  },
  [
    "read > GET /users/{id} > show",
    "remove > DELETE /api/tasks/{id} > plugin.DELETE /",
    "chained > GET /a/b/ping > ping",
  ],
  [
    "GET /users/{id} > show",
    "POST /users > default.POST /",
    "PUT /users/{id} > default.PUT /:id",
    "DELETE /api/tasks/{id} > plugin.DELETE /",
    "GET /a/b/ping > ping",
  ],
);

checkRoutes(
  "Koa: prefixes, named routes, nested routers and mounted applications",
  {
    "api/users.js": `
      const Router = require("@koa/router");
      const router = new Router({ prefix: "/users" });
      function show() {}
      router.get("user", "/:id", show).del("/:id", async (ctx) => {});
      module.exports = router;`,
    "api/app.ts": `
      import Koa from "koa";
      import mount from "koa-mount";
      import Router from "koa-router";
      import users from "./users";
      const [app, api] = [new Koa(), new Koa()];
      const router = new Router();
      router.prefix("/v2");
      router.post("teams", async (ctx) => {});
      router.use("/", users.routes(), users.allowedMethods());
      api.use(router.routes());
      app.use(mount("/api", api));`,
  },
  ["GET /api/v2/users/{id} > show", "DELETE /api/v2/users/{id} > DELETE /:id", "POST /api/v2/teams > POST /teams"],
);

checkLinks(
  "Hono: chains, base paths, described routes, and its clients",
  {
    "api/books.ts": `
      import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
      const one = createRoute({ method: "get", path: "/{id}", responses: {} });
      function show() {}
      export default new OpenAPIHono().openapi(one, show).openapi(createRoute({ method: "post", path: "/" }), (c) => {});`,
    "api/app.ts": `
      import { Hono } from "hono";
      import books from "./books";
      function change() {}
      function add() {}
      export const app = new Hono().basePath("/api");
      app.use("/*", cors());
      app.on(["PUT", "PATCH"], "/days/:day{[0-9]+}", change);
      app.get("/notes", (c) => c.get("user")).post(add);
      app.route("/books", books);`,
    "api/app.test.ts": `
      import { app } from "./app";
      const adds = () => app.request("/api/notes", { method: "POST" });`,
    "web/client.ts": `
      import { hc } from "hono/client";
      export const client = hc("/");`,
    "web/books.ts": `
      import { client } from "./client";
      export const load = (id) => client.api.books[":id"].$get({ param: { id } });`,
  },
  ["adds > POST /api/notes > add", "load > GET /api/books/{id} > show"],
  [
    "GET /api/books/{id} > show",
    "POST /api/books > default.POST /",
    "PUT /api/days/{day} > change",
    "PATCH /api/days/{day} > change",
    "GET /api/notes > GET /notes",
    "POST /api/notes > add",
  ],
);

checkRoutes(
  "hapi, Elysia and decorated controllers",
  {
    "a/app.js": `
      const Hapi = require("@hapi/hapi");
      const server = Hapi.server({ port: 1 });
      function files() {}
      const plugin = { name: "p", register: async (server) => { server.route({ method: "*", path: "/{rest*}", options: { handler: files } }); } };
      server.route([{ method: "GET", path: "/hello/{name}", handler: () => {} }]);
      server.register({ plugin, routes: { prefix: "/files" } });`,
    "b/app.ts": `
      import { Elysia } from "elysia";
      function list() {}
      const notes = new Elysia({ prefix: "/notes" }).get("/", list, { query: {} });
      new Elysia().group("/v1", (app) => app.use(notes).post("/in", () => {}, { body: {} }));`,
    "c/app.ts": `
      import { createExpressServer, Get, JsonController } from "routing-controllers";
      @JsonController("/cars") export class Cars { @Get("/:id") one() {} }
      createExpressServer({ routePrefix: "/rest" });`,
  },
  [
    "GET /hello/{name} > GET /hello/{name}",
    "ANY /files/{*rest} > files",
    "GET /v1/notes > list",
    "POST /v1/in > POST /in",
    "GET /rest/cars/{id} > Cars.one",
  ],
);

checkRoutes(
  "NestJS: the global prefix and its exclusions, versions, modules' paths and inherited methods",
  {
    "api/main.ts": `
      import { VersioningType } from "@nestjs/common";
      import { NestFactory } from "@nestjs/core";
      async function start() {
        const app = await NestFactory.create(App);
        app.setGlobalPrefix("api", { exclude: [{ path: "health", method: 0 }, "hooks/(.*)"] });
        app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
      }`,
    "api/base.ts": `
      import { Delete } from "@nestjs/common";
      export abstract class Crud { @Delete(":id") remove() {} }`,
    "api/cats.ts": `
      import { Controller, Get, Module, Post, Version, VERSION_NEUTRAL } from "@nestjs/common";
      import { RouterModule } from "@nestjs/core";
      import { Crud } from "./base";
      @Controller("cats")
      export class Cats extends Crud {
        @Get([":id", "by-id/:id"]) one() {}
        @Version(["2", "3"]) @Post() add() {}
        helper() {}
      }
      @Controller({ version: VERSION_NEUTRAL })
      export class Open { @Get("health") health() {} @Post("hooks/pay") pay() {} @Get("about") about() {} }
      @Controller({ path: "users" }) export class Users { @Get() all() {} }
      @Module({ controllers: [Users] }) export class People {}
      @Module({ imports: [RouterModule.register([{ path: "admin", children: [{ path: "x", module: People }] }])] })
      export class App {}`,
  },
  [
    "GET /api/v1/cats/{id} > Cats.one",
    "GET /api/v1/cats/by-id/{id} > Cats.one",
    "POST /api/v2/cats > Cats.add",
    "POST /api/v3/cats > Cats.add",
    "DELETE /api/v1/cats/{id} > Crud.remove",
    "GET /health > Open.health",
    "POST /hooks/pay > Open.pay",
    "GET /api/about > Open.about",
    "GET /api/v1/admin/x/users > Users.all",
  ],
);

checkRoutes(
  "NestJS: each application of a monorepo has its own prefix, which configuration may give",
  Object.fromEntries(
    [
      ["a", '"first"'],
      ["b", 'config.getOrThrow("app.prefix")'],
    ].flatMap(([app, prefix]) => [
      [
        `all/apps/${app}/main.ts`,
        `
        import { registerAs } from "@nestjs/config";
        registerAs("app", () => ({ prefix: process.env.PREFIX || "second" }));
        function start(app, config) { app.setGlobalPrefix(${prefix}); }`,
      ],
      [
        `all/apps/${app}/home.ts`,
        `
        import { Controller, Get } from "@nestjs/common";
        @Controller() export class Home { @Get("home") ${app}() {} }`,
      ],
    ]),
  ),
  ["GET /first/home > Home.a", "GET /second/home > Home.b"],
);

checkLinks(
  "Next.js: API routes, route handlers, and pages, which only others request",
  {
    "web/package.json": '{ "dependencies": { "next": "15" } }',
    "web/next.config.js": 'module.exports = withPlugins({ basePath: "/shop" });',
    "web/src/pages/api/cart/[id].ts": "const cart = async (req, res) => {};\nexport default traced(cart);",
    "web/src/pages/_app.tsx": "export default function App() {}",
    "web/src/pages/orders/index.tsx":
      'export default function Orders() { fetch("/shop/api/cart/1"); fetch("/shop/about"); }',
    "web/src/components/pages/Card.tsx": "export default function Card() {}",
    "web/src/app/(site)/about/page.tsx": "export default function About() {}",
    "web/src/app/_private/route.ts": "export function GET() {}",
    "web/src/app/api/files/[...path]/route.ts": `
      function change() {}
      export async function GET() {}
      export const POST = withAuth(change);
      export { change as PUT };`,
    "spa/package.json": '{ "dependencies": { "vue": "3" } }',
    "spa/src/pages/home.js": "export default function home() {}",
    "load/run.js": 'export const visit = () => fetch("http://web:3000/shop/orders");',
  },
  ["Orders > GET /shop/api/cart/{id} > cart", "visit > GET /shop/orders > Orders"],
  [
    "ANY /shop/api/cart/{id} > cart",
    "GET /shop/orders > Orders",
    "GET /shop/about > About",
    "GET /shop/api/files/{*path} > GET",
    "POST /shop/api/files/{*path} > change",
    "PUT /shop/api/files/{*path} > change",
  ],
);

checkLinks(
  "SvelteKit's and Nuxt's files are routes",
  {
    "kit/src/routes/(app)/api/[[lang]]/posts/[id=int]/+server.ts":
      "export const DELETE: RequestHandler = async () => {};",
    "kit/src/routes/login/+page.server.ts":
      "export function load() {}\nexport const actions = { default: async () => {} };",
    "kit/src/routes/+page.svelte":
      '<script>\nconst remove = (id) => fetch("/api/posts/" + id, { method: "DELETE" });\n</script>',
    "nuxt/nuxt.config.ts": "export default defineNuxtConfig({});",
    "nuxt/server/api/todos/[id].patch.ts": "export default defineEventHandler(async (event) => {});",
    "nuxt/server/routes/feed/index.ts": "function feed() {}\nexport default cached(feed);",
    "nuxt/pages/todo.vue": `
      <script setup>
      const save = (id) => $fetch(\`/api/todos/\${id}\`, { method: "patch" });
      function read() { useFetch(() => "/feed"); }
      </script>`,
  },
  [
    "save > PATCH /api/todos/{id} > default",
    "read > GET /feed > feed",
    "remove > DELETE /api/{lang}/posts/{id} > DELETE",
  ],
  [
    "DELETE /api/{lang}/posts/{id} > DELETE",
    "GET /login > load",
    "POST /login > actions.default",
    "PATCH /api/todos/{id} > default",
    "ANY /feed > feed",
  ],
);

checkRoutes(
  "a file that is given its application imports nothing, and may be saved in any way",
  {
    "api/users.js":
      '\uFEFFconst router = require("express").Router();\r\n\trouter.get(`/:id`, function (req, res) {});\r\nmodule.exports = router;',
    "api/setup.js": `
      function list() {}
      module.exports = (app) => {
        app.use("/users", require("./users"));
        app.route("/tasks").get(list);
      };`,
    "site/package.json": '{ "dependencies": { "astro": "5" } }',
    "site/src/pages/feed/[name].json.ts": "export function GET() {}",
    "web/main.js": 'const app = createApp();\napp.use(router);\nrouter.push("/users");',
  },
  ["GET /users/{id} > GET /:id", "GET /tasks > list", "GET /feed/{name}.json > GET"],
);

checkLinks(
  "a browser's visit means a page, and never an API under some prefix",
  {
    "web/package.json": '{ "dependencies": { "next": "15" } }',
    "web/pages/index.tsx": "export default function Home() {}",
    "web/pages/cart.tsx": "export default function Cart() {}",
    "web/pages/api/cart.ts": "export default function cart() {}",
    "web/pages/api/users.ts": "export default function users() {}",
    "load/run.js": `
      const look = (page) => page.goto(process.env.BASE_URL + "/cart");
      const open = () => cy.visit(process.env.BASE_URL + "/");
      const elsewhere = (page) => page.goto("/users");`,
  },
  ["look > GET /cart > Cart", "open > GET / > Home"],
);
