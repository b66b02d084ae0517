import { NotFound, placed, VitalError } from "@vital/model";
import { locateTarget, locateText, provenanceOf } from "@vital/provenance";
import type { Provenance } from "@vital/provenance/results";
import { objectsIn, withFreshness } from "../freshness.ts";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { codeTarget, flag, limit, pasted, repos, request } from "../schemas.ts";

export const provenanceOperation = operation({
  summary: "Says which object, repo and commit a target, a snippet, a stack trace or a diff comes from.",
  input: request({
    target: codeTarget.optional(),
    text: pasted.optional().describe("Instead of a target: a snippet, a stack trace or a unified diff"),
    history: flag.describe("Add the commits that introduced, moved and last changed it"),
    repos,
    limit: limit.default(20),
  }),
  async run(input, environment): Promise<Provenance> {
    const { target, text } = input;
    if ((target === undefined) === (text === undefined)) {
      throw new VitalError("usage", "Give either a target or a text: a snippet, a stack trace or a diff.");
    }
    if (text?.trim() === "")
      throw new VitalError("usage", "The text is empty. Give a snippet, a stack trace or a diff.");
    const finish = await withLookup(
      environment,
      async (lookup) => {
        const located = await (text === undefined
          ? locateTarget(target ?? "", lookup).catch((error) => Promise.reject(withScope(error, input.repos)))
          : locateText(text, lookup));
        const found = await provenanceOf(located, input.limit, lookup);
        const provenance = await withFreshness(found, objectsIn(found.matches), lookup);
        if (!input.history) return async () => provenance;
        return (await import("../add-histories.ts")).prepareHistories(located, provenance, lookup);
      },
      { repos: input.repos },
    );
    return finish();
  },
});

/** From inside a scope, another repo looks like one that does not exist. */
function withScope(error: unknown, repos: string[] | undefined): unknown {
  if (!repos) return error;
  const note = `Searched only ${repos.join(", ")}`;
  return error instanceof NotFound ? error.after(`${note}.`) : placed(note, error);
}
