// Shows that routes and requests do not cost their product: it indexes made-up systems of growing size, and edits them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { exportRows, runVital } from "./corpus.ts";

const ROUTES_A_FILE = 25;
const REQUESTS_A_ROUTE = 10;
const SERVICES = 10;

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Every file has the same paths under its own prefix, so that their tails collide. */
const routesFile = (prefix: string): string =>
  [
    'const router = require("express").Router();',
    ...range(ROUTES_A_FILE).map((route) => `router.get("/:id/part${route}", (request, response) => {});`),
    `require("../app").use("/api/${prefix}", router);`,
  ].join("\n");

const requestsFile = (prefix: string, copy: number): string =>
  [
    'import { get } from "../http";',
    ...range(ROUTES_A_FILE).map(
      (route) => `export const load${route}of${copy} = (id) => get(\`/${prefix}/\${id}/part${route}\`);`,
    ),
  ].join("\n");

async function measure(routes: number): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), "vital-routes-"));
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const repos = ["web", ...range(SERVICES).map((service) => `service${service}`)];
  for (const repo of repos.slice(1))
    write(`${repo}/app.js`, 'const app = require("express")();\nmodule.exports = app;');
  write("web/http.js", 'export const get = (path) => fetch(process.env.API + "/api" + path);');
  for (const file of range(routes / ROUTES_A_FILE)) {
    write(`service${file % SERVICES}/routes/${file}.js`, routesFile(`things${file}`));
    for (const copy of range(REQUESTS_A_ROUTE)) write(`web/${copy}/${file}.js`, requestsFile(`things${file}`, copy));
  }
  const timed = (): string => {
    const start = performance.now();
    runVital(["index", "--store", ".vital", ...repos], root);
    return `${((performance.now() - start) / 1000).toFixed(1)} s`;
  };
  const first = timed();
  const edges = (await exportRows({ store: join(root, ".vital") })).filter(
    (row) => row.type === "edge" && row.kind === "requests",
  );
  write("web/0/0.js", requestsFile("things1", 0));
  const request = timed();
  write("service0/routes/0.js", routesFile("renamed"));
  const counts = `${routes} routes, ${routes * REQUESTS_A_ROUTE} requests, ${edges.length} edges`;
  console.log(`${counts}: first index ${first}, a request's edit ${request}, a prefix's edit ${timed()}`);
  rmSync(root, { recursive: true });
}

for (const routes of [1250, 2500, 5000]) await measure(routes);
