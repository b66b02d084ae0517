import { locateFragments } from "@vital/provenance";
import * as z from "zod";
import { buildContext, checkRepos } from "../build-context.ts";
import { operation } from "../operation.ts";
import { budgetFields, fragment, request, text } from "../schemas.ts";

export const allocateOperation = operation({
  input: request({
    query: text,
    fragments: z.array(fragment, { error: "must be a list of fragments" }),
    ...budgetFields,
  }),
  run: (input, { store, toAbsolute }) =>
    store.read(async (snapshot) => {
      await checkRepos(input.repos, snapshot);
      const { located, warnings } = await locateFragments(input.fragments, snapshot, toAbsolute);
      const inScope = located.filter(({ object }) => input.repos?.includes(object.repo) ?? true);
      if (input.fragments.length === 0) warnings.push("No fragments were given.");
      return buildContext(inScope, input, snapshot, warnings);
    }),
});
