import { show } from "@vital/provenance";
import { withFreshness } from "../freshness.ts";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { codeTarget, count, limit, request } from "../schemas.ts";

const HALF_PARSED = "Its file is half-parsed, so some objects and edges may be missing.";

export const showOperation = operation({
  summary: "Gives the numbered lines of an object or a file, and where they come from.",
  input: request({
    target: codeTarget,
    from: count.optional().describe("The line to start at"),
    limit: limit.default(300),
  }),
  run: (input, environment) =>
    withLookup(environment, async (lookup) => {
      const shown = await show(input, lookup);
      const { repo, path } = shown.object;
      const record = (await lookup.records()).find(({ name }) => name === repo);
      const notes = record?.halfParsed?.includes(path) ? [...shown.notes, HALF_PARSED] : shown.notes;
      return withFreshness({ ...shown, notes }, [shown.object], lookup);
    }),
});
