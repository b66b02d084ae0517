import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import type { FastifyInstance } from "fastify";
import { contentType } from "mime-types";

/** Where the build puts the page, as seen from the bundles. */
const FOLDER = new URL("../explorer/", import.meta.url);

/** Each file gets a route of its own, so no request's path is ever looked up on disk. */
export function addExplorerRoutes(app: FastifyInstance): void {
  const assets = readdirSync(new URL("assets", FOLDER)).map((name) => `assets/${name}`);
  for (const path of ["index.html", ...assets]) {
    const content = readFileSync(new URL(path, FOLDER));
    app.get(path === "index.html" ? "/" : `/${path}`, { config: { isPublic: true } }, (_, reply) =>
      reply.type(contentType(extname(path)) || "text/plain").send(content),
    );
  }
}
