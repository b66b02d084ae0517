import { hasQueue, loadOperation, QUERY_NAMES, validated } from "@vital/engine/serving";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { Call } from "../helpers/messages.ts";
import { checkLimits } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Service } from "../service.ts";

function abortOnDisconnect({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.on("close", () => controller.abort());
  return controller.signal;
}

/** Only these are served. None takes a source, so no request can add a repo to the index. */
export async function addApiRoutes(app: FastifyInstance, service: Service): Promise<void> {
  // Before the body is read, so that a refusal costs nothing.
  const unlessBusy = { onRequest: async () => service.checkCapacity() };

  for (const operation of QUERY_NAMES) {
    const { input } = await loadOperation(operation);
    app.post(`/v1/${operation}`, unlessBusy, async ({ body }, reply) => {
      checkLimits(validated(input, body));
      return service.ask({ operation, request: body }, abortOnDisconnect(reply));
    });
  }

  app.get("/v1/status", unlessBusy, async (_, reply) => {
    await service.checkReady();
    return service.askAtOnce({ operation: "status", request: {} }, abortOnDisconnect(reply));
  });

  app.get("/v1/activity", { config: { isPolled: true } }, async () => service.activity);

  app.post<{ Params: { name: string } }>("/v1/repos/:name/refresh", unlessBusy, async ({ params }, reply) => {
    if (!hasQueue(service.environment)) {
      throw new Problem(
        "usage",
        'This server has no queue. Start it with a Neo4j store and REDIS_URL, or run "vital index".',
      );
    }
    const call: Call = { operation: "enqueue", request: { repos: [params.name] } };
    return reply.code(202).send(await service.askAtOnce(call, abortOnDisconnect(reply)));
  });
}
