import { listVersions } from "@vital/walks";
import type { Versions } from "@vital/walks/results";
import * as z from "zod";
import { checkRepos, withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { limit, request, target, texts } from "../schemas.ts";

export const versionsOperation = operation({
  summary: "Lists the repos that use a package, at which versions, and whether that is the indexed one.",
  input: request({
    package: target
      .optional()
      .describe("A name, and any version or range: lodash@4.17.20. Default: every indexed library"),
    repos: texts.optional().describe("List only these repos' uses. The library may be in any repo"),
    only: z.enum(["differs"], { error: "must be differs" }).optional(),
    limit: limit.default(50),
  }),
  async run(input, environment): Promise<Versions> {
    await checkRepos(input.repos, environment);
    return withLookup(environment, async (lookup) => listVersions(input, await lookup.records(), lookup.snapshot));
  },
});
