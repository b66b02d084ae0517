import { OBJECT_KINDS } from "@vital/model";
import { search } from "@vital/retrieval";
import * as z from "zod";
import { objectsIn, withFreshness } from "../freshness.ts";
import { handlersInQuery } from "../handlers-in-query.ts";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { limit, repos, request, target } from "../schemas.ts";

const kind = z.enum(OBJECT_KINDS, { error: `must be one of: ${OBJECT_KINDS.join(", ")}` });

export const searchOperation = operation({
  summary: "Finds objects by name or by words, and gives their ids.",
  input: request({
    query: target,
    repos,
    kinds: z.array(kind, { error: "must be a list of kinds" }).optional(),
    limit: limit.default(20),
  }),
  run: (input, environment) =>
    withLookup(
      environment,
      async (lookup) => {
        const handlers = await handlersInQuery(input.query.trim(), lookup);
        const results = await search({ ...input, handlers }, lookup.snapshot);
        return withFreshness(results, objectsIn(results.hits), lookup);
      },
      { repos: input.repos },
    ),
});
