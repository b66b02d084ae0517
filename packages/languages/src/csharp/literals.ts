import type { Literals } from "@vital/text";
import { BLOCK, CHARACTER, delimited, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

export const literals: Literals = {
  fenceNames: ["csharp", "cs"],
  forms: [
    SLASHES,
    BLOCK,
    CHARACTER,
    delimited('"', /(?<=\$\$)"{3,20}/y, (opening) => opening, { interpolation: String.raw`\{(?=\{)` }),
    delimited('"', /(?<=\$)"{3,20}/y, (opening) => opening, { interpolation: String.raw`\{` }),
    delimited('"', /(?<=\$@|@\$)"/y, () => '"', { escape: String.raw`""|\{\{`, interpolation: String.raw`\{` }),
    delimited('"', /(?<=@)"/y, () => '"', { escape: '""' }),
    delimited('"', /"{3,20}/y, (opening) => opening),
    quotedInLine('"', { escape: String.raw`\\[^]|\{\{`, interpolation: String.raw`\{` }, String.raw`(?<=\$)`),
    quotedInLine('"'),
  ],
  bindings: { typeAfter: "nothing", hasPairsInBraces: true },
};
