import type { Form, Literals } from "@vital/text";
import { HASH, quoted, quotedInLine } from "../profiles/literal-forms.ts";

const FORMATTED = String.raw`(?<=\b(?:[fFtT][rR]?|[rR][fFtT]))`;
const FIELDS: Partial<Form> = { escape: String.raw`\\N\{|\\[^{]|\{\{`, interpolation: String.raw`\{` };

export const literals: Literals = {
  fenceNames: ["python", "py", "pyi", "pyw"],
  forms: [
    HASH,
    ...['"""', "'''"].flatMap((quote) => [quoted(quote, FIELDS, FORMATTED), quoted(quote)]),
    ...['"', "'"].flatMap((quote) => [quotedInLine(quote, FIELDS, FORMATTED), quotedInLine(quote)]),
  ],
  scriptExtensions: ["py"],
  // Inside brackets. A string in triple quotes that starts a line is more likely a docstring.
  joinsAcrossLines: (opening) => !/^(?:"""|''')/.test(opening),
  isDocumentation: (before, quote) => quote.length === 3 && /^\s*r?$/.test(before),
  bindings: {
    // It is a type, which may be quoted, or else the colon ends a condition.
    afterColon: (before) => (/\b(?:if|elif|while|class|for|with|except) /.test(before) ? undefined : "possible"),
  },
};
