import { verify } from "@vital/provenance";
import * as z from "zod";
import { objectsIn, withFreshness } from "../freshness.ts";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { count, request, text } from "../schemas.ts";

const error = 'must be as "context --json" gives it';

/** Only what is needed is checked, so that a context of any release will do. */
const savedObject = z.object({ id: text, name: text, kind: text, start: count }, { error });
const savedItem = z.object({ object: savedObject, hash: text }, { error });
const savedContext = z.object({ items: z.array(savedItem, { error }) }, { error });

export const verifyOperation = operation({
  summary: "Says which items of a saved context are still current, have moved, have changed or are gone.",
  input: request({ context: savedContext }),
  run: ({ context }, environment) =>
    withLookup(environment, async (lookup) => {
      const verification = await verify(context.items, lookup);
      return withFreshness(verification, objectsIn(verification.items), lookup);
    }),
});
