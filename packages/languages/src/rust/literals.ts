import type { Literals } from "@vital/text";
import { CHARACTER, delimited, NESTED_BLOCK, quoted, SLASHES } from "../profiles/literal-forms.ts";

export const literals: Literals = {
  fenceNames: ["rust", "rs"],
  forms: [
    SLASHES,
    NESTED_BLOCK,
    CHARACTER,
    delimited('"', /(?<=\b[bc]?r)"/y, () => '"'),
    delimited("#", /(?<=\b[bc]?r)#{1,20}"/y, (opening) => `"${opening.slice(0, -1)}`),
    quoted('"'),
  ],
  // An arrow starts an arm of a `match`.
  bindings: { operators: new Map([["=>", "possible"]]) },
};
