import { hasQueue, loadOperation, QUERY_NAMES, validated } from "@vital/engine/serving";
import type { FastifyInstance, FastifyReply } from "fastify";
import { checkLimits } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Service } from "../service.ts";

function untilClientLeaves({ raw }: FastifyReply): AbortSignal {
  const stopper = new AbortController();
  raw.on("close", () => stopper.abort());
  return stopper.signal;
}

/** Only these are served. None takes a source, so no request can have anything indexed that was not before. */
export async function addApiRoutes(app: FastifyInstance, service: Service): Promise<void> {
  // Before the body is read, so that a refusal costs nothing.
  const whileRoom = { onRequest: async () => service.checkRoom() };

  for (const operation of QUERY_NAMES) {
    const { input } = await loadOperation(operation);
    app.post(`/v1/${operation}`, whileRoom, async ({ body }, reply) => {
      checkLimits(validated(input, body));
      return service.ask({ operation, request: body }, untilClientLeaves(reply));
    });
  }

  app.get("/v1/status", whileRoom, async (_, reply) => {
    await service.checkReady();
    return service.askAtOnce({ operation: "status", request: {} }, untilClientLeaves(reply));
  });

  app.get("/v1/activity", { config: { isPolled: true } }, async () => service.activity);

  app.post<{ Params: { name: string } }>("/v1/repos/:name/refresh", whileRoom, async ({ params }, reply) => {
    if (!hasQueue(service.environment)) {
      throw new Problem(
        "usage",
        'This server has no queue. Start it with a Neo4j store and REDIS_URL, or run "vital index".',
      );
    }
    const queued = await service.askAtOnce(
      { operation: "enqueue", request: { repos: [params.name] } },
      untilClientLeaves(reply),
    );
    return reply.code(202).send(queued);
  });
}
