import type { Literals } from "@vital/text";
import { BLOCK, other, quoted, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

/** An apostrophe inside a word is in JSX's text. */
const NOT_IN_WORD = String.raw`(?<!\w(?<!\b(?:return|case|from|import|in|of|else|typeof|default)))`;

export const literals: Literals = {
  fenceNames: ["typescript", "ts", "tsx", "mts", "cts", "javascript", "js", "jsx", "mjs", "cjs"],
  forms: [
    { ...SLASHES, open: /(?<!https?:)\/\//y },
    BLOCK,
    other(
      "/",
      /(?<=(?:^|[(,=:[!&|?{;\n]|=>|\b(?:return|case|typeof))[ \t]{0,80})\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\[\n]){1,500}\//y,
    ),
    quotedInLine('"'),
    quotedInLine("'", {}, NOT_IN_WORD),
    quoted("`", { interpolation: String.raw`\$\{` }),
  ],
  scriptExtensions: ["ts", "tsx", "js", "jsx"],
  // In JSX's text, quotes may stand around an expression.
  codeInQuotes: /\{[^"'{}]*[ ?(.][^"{}]*\}/,
  bindings: {
    // An arrow starts a function's body.
    operators: new Map([["=>", "possible"]]),
    hasOptionalFields: true,
  },
};
