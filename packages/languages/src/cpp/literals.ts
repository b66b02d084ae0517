import type { Literals } from "@vital/text";
import { BLOCK, CHARACTER, delimited, escapeRegExp, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

export const literals: Literals = {
  fenceNames: ["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx"],
  forms: [
    SLASHES,
    BLOCK,
    CHARACTER,
    delimited('"', /(?<=\b(?:u8|[uUL])?R)"[^\s()\\"]{0,16}\(/y, (opening) => escapeRegExp(`)${opening.slice(1, -1)}"`)),
    quotedInLine('"'),
  ],
  joinsAcrossLines: () => true,
  bindings: { hasPairsInBraces: true },
};
