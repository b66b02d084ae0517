import { indexed, rowsOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const times = (count, line, separator = "\n") =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);

const PLAIN = {
  "api/app.js": 'const app = require("express")();\nfunction ping() {}\napp.get("/ping", ping);',
  "web/ping.js": 'export const check = () => fetch("/ping");',
};

const SHAPES = {
  "a long chain of routes": {
    "api/chain.js": `const app = require("express")();\nfunction h() {}\napp${times(300, (n) => `.get("/c${n}", h)`)};`,
  },
  "a URL that is added to in many branches": {
    "web/url.js": `export function f(a) {\nlet url = "/x";\n${times(3000, (n) => `if (a.p${n}) url += "/p${n}";`)}\nreturn fetch(url);\n}`,
  },
  "a string that doubles": {
    "web/double.js": `const url0 = "/a";\n${times(60, (n) => `const url${n + 1} = url${n} + url${n};`)}\nfetch(url60);`,
  },
  "wrappers that each call all the others": {
    "web/all.js": `${times(12, (n) => `export function request${n}(url) { fetch(url); ${times(12, (other) => `request${other}(url + "/${n}");`, " ")} }`)}\nrequest0("/x");`,
  },
  "routers that are each mounted twice on the one before": {
    "api/mounts.js": `const { Router } = require("express");\nconst r0 = Router();\n${times(200, (n) => `const r${n + 1} = Router(); r${n}.use("/a", r${n + 1}); r${n}.use("/b", r${n + 1});`)}\nr200.get("/z", () => {});`,
  },
  "routes of many optional parts and holes": {
    "api/odd.js": `const app = require("express")();\n${["/:a?", "(/x)", "/{a}-", "{", "<", "/*"].map((part) => `app.get("/o${part.repeat(60)}", () => {});`).join("\n")}\nfetch("/o/${"-".repeat(300)}");`,
  },
  "settings that name each other": {
    "web/.env.example": times(40, (n) => `U${n}=${`$\{U${(n + 1) % 40}}`.repeat(8)}`),
    "web/env.js": 'fetch(process.env.U0 + "/nothing");',
  },
  "thousands of requests in one function": {
    "web/many.js": `export function f(id) {\n${times(5000, (n) => `const url${n} = "/m${n}/" + id; fetch(url${n});`)}\n}`,
  },
};

test.each(Object.entries(SHAPES))("%s costs no other link", async (_, files) => {
  const { vital } = await indexed({ ...PLAIN, ...files });
  expect((await vital.status()).repos.flatMap(({ skipped }) => skipped)).toEqual([]);
  expect(await rowsOf(vital)).toContainEqual(expect.objectContaining({ kind: "requests", from: "web/ping.js#check" }));
  expect((await vital.endpoints({ query: "ping" })).called).toHaveLength(1);
});
