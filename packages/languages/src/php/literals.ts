import type { Form, Literals } from "@vital/text";
import { BLOCK, comment, delimited, HASH, quoted, SLASHES, terminatorOf } from "../profiles/literal-forms.ts";

const VARIABLES: Partial<Form> = {
  escape: String.raw`\\.`,
  interpolation: String.raw`\{(?=\$)|\$\{|\$[A-Za-z_]\w*(?:->[A-Za-z_]\w*|\[[\w$-]+\])?`,
};
const heredoc = (open: RegExp, extras: Partial<Form> = {}): Form =>
  delimited("<", open, (opening) => String.raw`\n[ \t]*${terminatorOf(opening)}\b`, extras);

export const literals: Literals = {
  fenceNames: ["php", "phtml"],
  forms: [
    { ...HASH, open: /#(?!\[)/y, close: () => String.raw`(?=\n|\?>)|$` },
    { ...SLASHES, close: () => String.raw`(?=\n|\?>)|$` },
    BLOCK,
    // The page around the code
    comment("?", /\?>/y, String.raw`<\?|$`),
    heredoc(/<<<[ \t]*'\w+'/y),
    heredoc(/<<<[ \t]*(?:"\w+"|\w+)/y, VARIABLES),
    quoted('"', VARIABLES),
    quoted("'"),
    quoted("`", VARIABLES),
  ],
  scriptExtensions: ["php"],
  // A file starts as a page, but a pasted part of one may start in its code.
  codeStart: (text) =>
    /^\s*(?:\$|function |return |class |\/[/*])/.test(text) ? 0 : Math.max(0, text.search(/<\?(?:php\b|=)/)),
  bindings: { typeAfter: "nothing" },
};
