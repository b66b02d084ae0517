import { isOutdated } from "@vital/ingest/outdated";
import { someOf } from "@vital/text";
import { listEndpoints } from "@vital/walks";
import type { Endpoints } from "@vital/walks/results";
import * as z from "zod";
import { withFreshness } from "../freshness.ts";
import { checkRepos, withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { limit, request, target, texts } from "../schemas.ts";

export const endpointsOperation = operation({
  summary: "Lists routes, RPCs and topics with their handlers and callers, and the requests that reach none.",
  input: request({
    query: target.optional().describe("A route, a URL, an RPC or a topic; or words of one, or of its handler's id"),
    repos: texts.optional().describe("List only what these repos serve and request. Callers may be in any repo"),
    protocol: z.enum(["http", "grpc", "topic"], { error: "must be http, grpc or topic" }).optional(),
    only: z.enum(["uncalled", "unserved"], { error: "must be uncalled or unserved" }).optional(),
    limit: limit.default(50),
  }),
  async run(input, environment): Promise<Endpoints> {
    await checkRepos(input.repos, environment);
    return withLookup(environment, async (lookup) => {
      const listed = await listEndpoints(input, lookup.traffic, lookup.snapshot);
      const outdated = (await lookup.records()).filter(isOutdated).map(({ name }) => name);
      const notes =
        outdated.length > 0
          ? [
              `Endpoints and requests may be missing, since another release indexed ${someOf(outdated)}. Run "vital index".`,
            ]
          : [];
      const handlers = [...listed.called, ...listed.uncalled].map(({ handler }) => handler);
      return withFreshness({ ...listed, notes: [...notes, ...listed.notes] }, handlers, lookup);
    });
  },
});
