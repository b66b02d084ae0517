import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "api/users.js": `
    const express = require("express");
    const router = express.Router();
    function list(req, res) {}
    router.get("/", list);
    router.get("/me", (req, res) => {});
    router.get("/:id", function show(req, res) {});
    router.route("/:id").delete(async (req, res) => {});
    module.exports = router;`,
  "api/orders.js": `
    function place() {}
    function cancel() {}
    const table = [{ path: "/orders", run: place }, { path: "/orders/:id/cancel", run: cancel }];
    module.exports = function addOrders(app) {
      for (const { path, run } of table) app.post(path, run);
    };`,
  "api/app.js": `
    const express = require("express");
    const app = express();
    const v1 = express.Router();
    v1.use("/users", require("./users"));
    require("./orders")(v1);
    app.use("/api/v1", v1);`,
};

checkLinks(
  "routes have the prefixes of their mounts, across files",
  server,
  [],
  [
    "GET /api/v1/users > list",
    "GET /api/v1/users/me > GET /me",
    "GET /api/v1/users/{id} > GET /:id",
    "DELETE /api/v1/users/{id} > DELETE /:id",
    "POST /api/v1/orders > place",
    "POST /api/v1/orders/{id}/cancel > cancel",
  ],
);

checkLinks(
  "the caller is the innermost function that settles the endpoint",
  {
    ...server,
    "web/http.ts": `
      const BASE = process.env.API_URL + "/api/v1";
      export async function request({ url, method = "GET" }) { return fetch(BASE + url, { method }); }
      export const post = (path: string) => request({ url: path, method: "POST" });`,
    "web/users.ts": `
      import { post, request } from "./http";
      const routes = { users: "/users", user: (id) => \`/users/\${id}\` };
      export const all = () => request({ url: routes.users + "?page=1" });
      export const one = (id) => request({ url: routes.user(id) });
      export const remove = (id) => request({ url: routes.user(id), method: "DELETE" });
      export function cancel(id) { let url = "/orders/" + id; url += "/cancel"; return post(url); }
      export const page = () => [one("7"), remove("7")];
      export const gone = () => post("/users/7/avatar");
      export const outside = () => fetch("https://api.example.com/api/v1/users");`,
  },
  [
    "all > GET /api/v1/users > list",
    "one > GET /api/v1/users/{id} > GET /:id",
    "remove > DELETE /api/v1/users/{id} > DELETE /:id",
    "cancel > POST /api/v1/orders/{id}/cancel > cancel",
  ],
);

checkLinks(
  "a subclass or a constructor's argument settles an inherited request",
  {
    ...server,
    "web/base.ts": `
      import axios from "axios";
      const client = axios.create({ baseURL: "/api/v1" });
      export abstract class Crud {
        abstract baseRoute: string;
        all() { return client.get(this.baseRoute); }
      }
      export class Resource {
        constructor(private readonly path: string) {}
        create() { return client.post(this.path); }
      }`,
    "web/use.ts": `
      import { Crud, Resource } from "./base";
      class Users extends Crud { baseRoute = "/users"; }
      class Orders extends Resource { constructor() { super("/orders"); } }
      const orders = new Resource("/orders");
      export function load(users: Users) { return users.all(); }
      export function buy() { return orders.create(); }
      export function buyAgain(again: Orders) { return again.create(); }`,
  },
  ["load > GET /api/v1/users > list", "buy > POST /api/v1/orders > place", "buyAgain > POST /api/v1/orders > place"],
);

checkLinks(
  "what a field holds at first is no part of an address",
  {
    ...server,
    "web/page.js": `
      const config = { url: "unset", ...window.config };
      const state = { user: "" };
      export const all = () => fetch(config.url + "api/v1/users");
      export const one = () => fetch("/api/v1/users/" + state.user);`,
  },
  ["all > GET /api/v1/users > list", "one > GET /api/v1/users/{id} > GET /:id"],
);

checkLinks(
  "a local object keeps the address that it is made with",
  {
    ...server,
    "web/page.js": `
      class Poster {
        constructor(baseUrl) { this.baseUrl = baseUrl; }
        drop(id) { return fetch(this.baseUrl + id, { method: "DELETE" }); }
      }
      export function remove(id) {
        const poster = new Poster("/api/v1/users/");
        return poster.drop(id);
      }`,
  },
  ["remove > DELETE /api/v1/users/{id} > DELETE /:id"],
);

checkLinks(
  "a wrapper that only passes its address on is a wrapper too, and a copy of a library requests nothing",
  {
    ...server,
    "web/vendor/library.js": 'export const own = () => fetch("/api/v1/users");',
    "cli/go.mod": "module cli",
    "cli/main.go": `
      package main
      import "net/http"
      func get(url string) { http.Get(url) }
      func load(url string) { get(url) }
      func users() { load("http://api/api/v1/users") }`,
  },
  ["users > GET /api/v1/users > list"],
);
