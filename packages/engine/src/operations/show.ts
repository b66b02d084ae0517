import { show } from "@vital/provenance";
import { withLookup } from "../lookup.ts";
import { operation } from "../operation.ts";
import { count, limit, request, target } from "../schemas.ts";

export const showOperation = operation({
  input: request({ target, from: count.optional(), limit: limit.default(300) }),
  run: (input, environment) => withLookup(environment, (lookup) => show(input, lookup)),
});
