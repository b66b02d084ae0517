import { randomUUID } from "node:crypto";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { CancelledNotificationSchema, isInitializeRequest, isJSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { type McpSettings, mcpServer } from "../mcp/mcp-server.ts";

const SESSION_HEADER = "mcp-session-id";

/**
 * Streamable HTTP, with nothing kept between requests, so a client outlives a restart and an abandoned one costs
 * nothing. A session's id serves only to tell whose call a cancellation means.
 */
export function addMcpRoute(app: FastifyInstance, settings: McpSettings): void {
  const cancellers = new Map<string, () => void>();

  app.post("/mcp", async (request, reply) => {
    const { body, headers } = request;
    const session = headers[SESSION_HEADER];
    const keyOf = (id: unknown): string => JSON.stringify([session, id]);
    const cancellation = CancelledNotificationSchema.safeParse(body).data;
    if (cancellation) cancellers.get(keyOf(cancellation.params.requestId))?.();
    const call = isJSONRPCRequest(body) && body.method === "tools/call" ? body : undefined;
    if (call) settings.service.checkCapacity();
    if (isInitializeRequest(body)) reply.header(SESSION_HEADER, randomUUID());

    const cancelled = new Promise<Response>((resolve) => {
      const cancel = (): void => resolve(new Response(null, { status: 202 }));
      if (call && session) cancellers.set(keyOf(call.id), cancel);
      reply.raw.on("close", cancel);
    });
    const server = mcpServer(settings);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    try {
      await server.connect(transport);
      return await Promise.race([transport.handleRequest(toWebRequest(request), { parsedBody: body }), cancelled]);
    } finally {
      if (call) cancellers.delete(keyOf(call.id));
      // This also aborts a call that is still running.
      await server.close();
    }
  });

  // There is no stream to open, and no session to end.
  app.route({
    method: ["GET", "DELETE"],
    url: "/mcp",
    handler: (_, reply) => reply.code(405).header("allow", "POST").send(),
  });
}

function toWebRequest({ headers }: FastifyRequest): Request {
  const names = ["accept", "content-type", "mcp-protocol-version"].filter((name) => headers[name]);
  return new Request("http://localhost/mcp", {
    method: "POST",
    headers: names.map((name) => [name, String(headers[name])]),
  });
}
