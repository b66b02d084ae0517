import { OBJECT_KINDS } from "@vital/model";
import { search } from "@vital/retrieval";
import * as z from "zod";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { limit, request, target, texts } from "../schemas.ts";

const kind = z.enum(OBJECT_KINDS, { error: `must be one of: ${OBJECT_KINDS.join(", ")}` });

export const searchOperation = operation({
  input: request({
    query: target,
    repos: texts.optional(),
    kinds: z.array(kind, { error: "must be a list of kinds" }).optional(),
    limit: limit.default(20),
  }),
  run: (input, environment) => withLookup(environment, ({ snapshot }) => search(input, snapshot), input.repos),
});
