import { readFileSync } from "node:fs";
import { loadOperation, QUERY_NAMES } from "@vital/engine/serving";
import { type JsonSchema, toJsonSchema } from "../json-schema.ts";
import { FIELD_LIMITS, LIMITS } from "../limits.ts";

/** The build derives it from the result types, and puts it beside the bundles. */
const RESULT_SCHEMAS = new URL("./result-schemas.json", import.meta.url);

/** By the name of the library's method, or else of the type. `definitions` are the types that `$ref` leads to. */
type ResultSchemas = Record<string, { $ref: string; definitions: object }>;

const DESCRIPTION = `Each answer is the value that the library returns, and that the command prints with --json. Later releases may add fields and enum values. A body may have ${LIMITS.bodyBytes} bytes. A request times out after ${LIMITS.seconds} seconds, and is refused while ${LIMITS.requests} others are in progress.`;

const PROBLEMS = {
  "4XX":
    "400: a wrong call. 401: no token. 403: another Host or Origin. 404: not in the index. 413: too large. 429: busy.",
  "5XX": "503: no index yet, a store that is down, or no answer in time.",
};

/** States the server's own limits on the fields that have one. */
function withLimits({ properties = {}, ...schema }: JsonSchema): JsonSchema {
  for (const [field, { most }] of Object.entries(FIELD_LIMITS)) {
    const whole = properties[field];
    const part = typeof whole === "object" ? (whole.anyOf?.[0] ?? whole) : undefined;
    const bound = part?.type === "string" ? "maxLength" : part?.type === "array" ? "maxItems" : "maximum";
    if (part) part[bound] = Math.min(most, part[bound] ?? most);
  }
  return { ...schema, properties };
}

const asJson = (schema: object): object => ({ content: { "application/json": { schema } } });

export async function openApiDocument(version: string): Promise<object> {
  const results: ResultSchemas = JSON.parse(readFileSync(RESULT_SCHEMAS, "utf8"));
  const schemas = {};
  const response = (description: string, result: string): object => {
    const { definitions, ...schema } = results[result] as ResultSchemas[string];
    Object.assign(schemas, definitions);
    return { description, ...asJson(schema) };
  };
  const problems = Object.entries(PROBLEMS).map(([status, description]) => [status, response(description, "Problem")]);
  const route = (operationId: string, summary: string, result = operationId, status = 200): object => ({
    operationId,
    summary,
    responses: { [status]: response("The answer.", result), ...Object.fromEntries(problems) },
  });
  const queries = QUERY_NAMES.map(async (name) => {
    const { summary, input } = await loadOperation(name);
    const requestBody = { required: true, ...asJson(withLimits(toJsonSchema(input))) };
    return [`/v1/${name}`, { post: { ...route(name, summary), requestBody } }];
  });

  const paths = {
    ...Object.fromEntries(await Promise.all(queries)),
    "/v1/status": { get: route("status", (await loadOperation("status")).summary) },
    "/v1/activity": { get: route("activity", "Says which repos are watched, and what is being indexed.", "Activity") },
    "/v1/repos/{name}/refresh": {
      post: {
        ...route("refresh", "In team mode, queues a refresh of a configured or indexed repo.", "enqueue", 202),
        parameters: [{ name: "name", in: "path", required: true, schema: { type: "string" } }],
      },
    },
    "/healthz": { get: { ...route("health", "Answers while the process runs.", "Health"), security: [] } },
    "/readyz": { get: { ...route("readiness", "Answers 503 unless an index can be read.", "Health"), security: [] } },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Vital", version, description: DESCRIPTION },
    paths,
    security: [{ token: [] }, {}],
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
