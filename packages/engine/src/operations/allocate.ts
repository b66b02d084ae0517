import { locateFragments } from "@vital/provenance";
import { buildContext } from "../build-context.ts";
import { fragments } from "../fragments.ts";
import { checkRepos, withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { budgetFields, request, text } from "../schemas.ts";

export const allocateOperation = operation({
  summary: "Merges another retriever's ranked fragments into objects, and fits them into a token budget.",
  input: request({ query: text, fragments, ...budgetFields }),
  run: (input, environment) =>
    withLookup(environment, async (lookup) => {
      // A fragment of another repo must be known as that, or it would be shown as text.
      await checkRepos(input.repos, lookup.snapshot);
      const { located, warnings } = await locateFragments(input.fragments, lookup);
      const inScope = located.filter(({ object }) => input.repos?.includes(object.repo) ?? true);
      if (input.fragments.length === 0) warnings.push("No fragments were given.");
      return buildContext(inScope, input, lookup, warnings);
    }),
});
