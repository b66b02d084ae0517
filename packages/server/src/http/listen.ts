import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { availableParallelism } from "node:os";
import { VitalError } from "@vital/engine";
import { firstIndexRequest, openEnvironment } from "@vital/engine/serving";
import { checkStore, codeOf, messageOf } from "@vital/engine/transport";
import type { FastifyInstance } from "fastify";
import { register } from "prom-client";
import { Problem } from "../problem.ts";
import { Service, type ServiceSettings, withStore } from "../service.ts";
import { Access, type AccessSettings } from "./access.ts";
import { addApiRoutes } from "./api-routes.ts";
import { createApp } from "./app.ts";
import { addExplorerRoutes } from "./explorer-routes.ts";
import { addMcpRoute } from "./mcp-route.ts";
import { collectMetricsOf, indexSeconds, mcpCalls } from "./metrics.ts";
import { openApiDocument } from "./openapi.ts";
import type { Health } from "./results.ts";

const DEFAULT_READERS = { least: 2, most: 4 };
/** How long the requests in progress may take, once the server has been told to stop. */
const DRAIN_MS = 20_000;

interface HttpSettings extends ServiceSettings, AccessSettings {
  port: number;
  readers?: number;
  onListening(url: string): Promise<void>;
}

/** Resolves once `signal` is aborted, and the requests in progress are answered. */
export async function serveHttp(given: HttpSettings): Promise<void> {
  const settings = await withStore(given);
  const { least, most } = DEFAULT_READERS;
  const { version, signal, readers = Math.max(least, Math.min(most, availableParallelism())) } = settings;
  const app = createApp(new Access(settings));
  await checkStart(settings);
  const service = new Service(settings, {
    isRemote: true,
    readers,
    onNotice: (message) => app.log.warn(message),
    onRun(run): void {
      indexSeconds.observe({ outcome: run.error ? "failed" : "ok" }, run.seconds);
      app.log[run.error ? "error" : "info"](run, "index");
    },
  });
  try {
    collectMetricsOf(service);
    await addRoutes(app, service, version);
    await settings.onListening(await listen(app, settings));
    if (!signal.aborted) await once(signal, "abort");
    app.log.info("stopping");
  } finally {
    const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
    await app.close();
    clearTimeout(deadline);
    await service.close();
  }
}

/** A wrong source, or a store that cannot be used, is better reported now than at each request. */
async function checkStart({ options, sources, watch }: ServiceSettings): Promise<void> {
  if (!watch) return checkStore(options);
  const environment = openEnvironment(options);
  await firstIndexRequest(sources, environment).finally(() => environment.store.close());
}

async function addRoutes(app: FastifyInstance, service: Service, version: string): Promise<void> {
  const probe = { config: { isPublic: true, isPolled: true } };
  app.get("/healthz", probe, async (): Promise<Health> => ({ status: "ok" }));
  app.get("/readyz", probe, async ({ log }): Promise<Health> => {
    await service.checkReady().catch((error) => {
      // The cause names folders and servers, and this route takes no token.
      const { kind, message } = Problem.from(error).data;
      if (kind !== "indexing") log.warn(message);
      throw new Problem(kind === "indexing" ? kind : "failure", "No index can be read. /v1/status says why.");
    });
    return { status: "ok" };
  });
  app.get("/metrics", { config: { isPolled: true } }, async (_, reply) =>
    reply.type(register.contentType).send(await register.metrics()),
  );
  const document = await openApiDocument(version);
  app.get("/v1/openapi.json", { config: { isPublic: true } }, async () => document);
  await addApiRoutes(app, service);
  addMcpRoute(app, {
    service,
    version,
    onCall(tool, problem): void {
      mcpCalls.inc({ tool, outcome: problem?.data.kind ?? "ok" });
      if (problem?.data.kind === "unexpected") app.log.error({ stack: problem.stack }, "unexpected error");
    },
  });
  addExplorerRoutes(app);
}

async function listen(app: FastifyInstance, { host, port }: HttpSettings): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (cause) {
    const code = codeOf(cause) ?? messageOf(cause);
    const flag = ["EADDRINUSE", "EACCES"].includes(code) ? "--port" : "--host";
    throw new VitalError("failure", `Cannot listen on ${host}, port ${port} (${code}). Give another ${flag}.`, {
      cause,
    });
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
}
