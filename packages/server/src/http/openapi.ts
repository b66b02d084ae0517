import { loadOperation } from "@vital/engine/serving";
import * as z from "zod";
import { type JsonSchema, toJsonSchema } from "../json-schema.ts";
import { FIELD_LIMITS, LIMITS } from "../limits.ts";
import { ACTIVITY, PROBLEM, QUERIES, QUEUED, STATUS } from "./results.ts";

const DESCRIPTION = `Each answer is the value that the library returns, and that the command prints with --json. Later releases may add fields and enum values. A body may have ${LIMITS.bodyBytes} bytes. A request is given up after ${LIMITS.seconds} seconds, and refused while ${LIMITS.requests} others are in hand.`;

const PROBLEMS = {
  "4XX":
    "400: a wrong call. 401: no token. 403: another Host or Origin. 404: not in the index. 413: too large. 429: busy.",
  "5XX": "503: no index yet, a store that is down, or no answer in time.",
};

const HEALTH = z.object({ status: z.literal("ok") });

/** States the server's own limits on the fields that have one. */
function limited({ properties = {}, ...schema }: JsonSchema): JsonSchema {
  for (const [field, { most }] of Object.entries(FIELD_LIMITS)) {
    const whole = properties[field];
    const part = typeof whole === "object" ? (whole.anyOf?.[0] ?? whole) : undefined;
    const bound = part?.type === "string" ? "maxLength" : part?.type === "array" ? "maxItems" : "maximum";
    if (part) part[bound] = Math.min(most, part[bound] ?? most);
  }
  return { ...schema, properties };
}

/** Many tools cannot read a tuple, and each of ours is two of a kind. */
function withoutTuples(part: JsonSchema): void {
  if (part.prefixItems) Object.assign(part, { items: part.prefixItems[0], prefixItems: undefined });
}

export async function openApiDocument(version: string): Promise<object> {
  const schemas: Record<string, unknown> = {};
  const json = (type: z.ZodType, amend = (schema: JsonSchema): JsonSchema => schema): object => {
    const written = JSON.stringify(toJsonSchema(type, withoutTuples)).replaceAll("#/$defs/", "#/components/schemas/");
    const { $defs, ...schema } = JSON.parse(written) as JsonSchema;
    Object.assign(schemas, $defs);
    return { content: { "application/json": { schema: amend(schema) } } };
  };
  const problems = Object.entries(PROBLEMS).map(([status, description]) => [status, { description, ...json(PROBLEM) }]);
  const route = (operationId: string, summary: string, result: z.ZodType, status = 200): object => ({
    operationId,
    summary,
    responses: { [status]: { description: "The answer.", ...json(result) }, ...Object.fromEntries(problems) },
  });
  const queries = Object.entries(QUERIES).map(async ([name, result]) => {
    const { summary, input } = await loadOperation(name as keyof typeof QUERIES);
    return [
      `/v1/${name}`,
      { post: { ...route(name, summary, result), requestBody: { required: true, ...json(input, limited) } } },
    ];
  });

  const paths = {
    ...Object.fromEntries(await Promise.all(queries)),
    "/v1/status": { get: route("status", (await loadOperation("status")).summary, STATUS) },
    "/v1/activity": { get: route("activity", "Says which repos are watched, and what is being indexed.", ACTIVITY) },
    "/v1/repos/{name}/refresh": {
      post: {
        ...route("refresh", "In team mode, queues a refresh of a configured or indexed repo.", QUEUED, 202),
        parameters: [{ name: "name", in: "path", required: true, schema: { type: "string" } }],
      },
    },
    "/healthz": { get: { ...route("health", "Answers while the process runs.", HEALTH), security: [] } },
    "/readyz": { get: { ...route("readiness", "Answers 503 unless an index can be read.", HEALTH), security: [] } },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Vital", version, description: DESCRIPTION },
    paths,
    security: [{ token: [] }, {}],
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
