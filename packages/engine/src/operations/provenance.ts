import { type Provenance, VitalError } from "@vital/model";
import { locateTarget, locateText, provenanceOf } from "@vital/provenance";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { flag, limit, pasted, request, target, texts } from "../schemas.ts";

export const provenanceOperation = operation({
  input: request({
    target: target.optional(),
    text: pasted.optional(),
    history: flag,
    repos: texts.optional(),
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
        const located = await (text === undefined ? locateTarget(target ?? "", lookup) : locateText(text, lookup));
        const provenance = await provenanceOf(located, input.limit, lookup);
        if (!input.history) return async () => provenance;
        return (await import("../add-histories.ts")).prepareHistories(located, provenance, lookup);
      },
      input.repos,
    );
    return finish();
  },
});
