import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "handlers that wrap each other in a circle cost only their route",
  {
    "api/app.js": `
      const app = require("express")();
      const guarded = guard(logged);
      const logged = log(guarded);
      function list() {}
      app.get("/broken", guarded);
      app.get("/users", list);`,
    "web/page.js": `export const all = () => fetch("/users");`,
  },
  ["all > GET /users > list"],
);

checkLinks(
  "a route's middleware is no route, and a schema's look-up is no request",
  {
    "api/app.js": `
      const app = require("express")();
      function list() {}
      function add() {}
      app.route("/users").all(authenticate()).get(list).post(add);`,
    "web/page.js": `
      import queryString from "query-string";
      import base from "superagent";
      const superagent = promisify(base);
      export const all = () => fetch(queryString.stringifyUrl({ url: "/users", query: { page: 1 } }));
      export const make = () => superagent.post("/users");
      export const check = (body) => validationSchema("/users", "post").check(body);`,
  },
  ["all > GET /users > list", "make > POST /users > add"],
  ["GET /users > list", "POST /users > add"],
);

checkLinks(
  "a front end in a repo of its own asks for its back end's routes by name",
  {
    "api/routes/web.php": `<?php
      use Illuminate\\Support\\Facades\\Route;
      Route::post('/teams', function () {})->name('teams.store');`,
    "web/page.js": `
      import axios from "axios";
      export const make = () => axios.post(route("teams.store"));`,
  },
  ["make > POST /teams > POST /teams"],
);

checkLinks(
  "a wrapper that is named after a method sends with it, though its options cannot be followed",
  {
    "api/app.js": `
      const app = require("express")();
      function list() {}
      function add() {}
      app.get("/users", list);
      app.post("/users", add);`,
    "web/page.js": `
      const send = (path, options) => fetch(path, { ...normalised(options) });
      const post = (path) => send(path, { method: "POST" });
      export const make = () => post("/users");`,
  },
  ["make > POST /users > add"],
);
