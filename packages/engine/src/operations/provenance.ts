import { VitalError } from "@vital/model";
import type { Provenance } from "@vital/provenance/results";
import { readerOf } from "../lookup.ts";
import { operation } from "../operation.ts";
import { askedRevisions, isAboutRevision } from "../provenance/asked-revisions.ts";
import { provenanceInIndex } from "../provenance/in-index.ts";
import { codeTarget, flag, limit, pasted, repos, request, revisions } from "../schemas.ts";

export const provenanceOperation = operation({
  summary: "Says which object, repo and commit a target, a snippet, a stack trace or a diff comes from.",
  input: request({
    target: codeTarget.optional(),
    text: pasted.optional().describe("Instead of a target: a snippet, a stack trace or a unified diff"),
    history: flag.describe("Add each line's commit and pull request, and the object's past"),
    ref: revisions,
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
    const read = readerOf(environment, { repos: input.repos });
    const asked = { ...input, ref: askedRevisions(input.ref) };
    const answer = (await isAboutRevision(asked, read))
      ? (await import("../provenance/at-revision.ts")).provenanceAtRevision
      : provenanceInIndex;
    return (await answer(asked, read))();
  },
});
