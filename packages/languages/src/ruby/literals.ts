import type { Form, Literals } from "@vital/text";
import {
  BACKSLASH,
  comment,
  delimited,
  escapeRegExp,
  HASH,
  other,
  quoted,
  terminatorOf,
} from "../profiles/literal-forms.ts";

const BRACKETS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const INTERPOLATED: Partial<Form> = { escape: BACKSLASH, interpolation: String.raw`#\{|#[@$]@?[A-Za-z_]\w*` };
/** Where a value may start, as opposed to an operator. A command's first argument has a space before it only. */
const AT_VALUE = String.raw`(?:(?<=(?:^|[(,=~:[!&|?{;\n]|=>|\b(?:if|unless|when|and|or|not|return))[ \t]{0,80})|(?<=\w )(?=.[^\s=]))`;
const percent = (letters: string, extras: Partial<Form>): Form =>
  delimited(
    "%",
    new RegExp(`${AT_VALUE}%${letters}[([{<|!/'"^~]`, "y"),
    (opening) => escapeRegExp(BRACKETS[opening.slice(-1)] ?? opening.slice(-1)),
    {
      escape: BACKSLASH,
      nests: (opening) => BRACKETS[opening.slice(-1)] && escapeRegExp(opening.slice(-1)),
      ...extras,
    },
  );
const heredoc = (open: RegExp, extras: Partial<Form> = {}): Form =>
  delimited("<", open, (opening) => String.raw`\n[ \t]*${terminatorOf(opening)}(?=\n|$)`, {
    startsOnNextLine: true,
    ...extras,
  });

export const literals: Literals = {
  fenceNames: ["ruby", "rb", "rake", "gemspec"],
  forms: [
    HASH,
    comment("=", /(?<=^|\n)=begin\b/y, String.raw`\n=end\b`),
    comment("_", /(?<=\n)__END__(?=\n)/y, "$"),
    other("$", /\$["'`/]/y),
    other("?", /(?<=[\s(,[])\?\\?["'`#/](?![\w"'])/y),
    heredoc(/<<[-~]?'\w+'/y),
    heredoc(/<<(?:[-~]?"\w+"|[-~][A-Za-z_]\w*|(?<![\w)\]]<<)[A-Z_]\w*)/y, {
      ...INTERPOLATED,
      escape: String.raw`\\.`,
    }),
    percent("q", {}),
    percent("Q?", INTERPOLATED),
    percent("[wWx]", INTERPOLATED),
    percent("[iIrs]", { ...INTERPOLATED, kind: "other" }),
    quoted("/", { ...INTERPOLATED, kind: "other" }, AT_VALUE),
    quoted('"', INTERPOLATED),
    quoted("'"),
    quoted("`", INTERPOLATED, "(?<!def |[.:])"),
  ],
  bindings: {
    typeAfter: "nothing",
    // A call needs no brackets, and a method returns the last value of its body.
    takesBareString: (before, startsLine) => !startsLine || /\bdef $/.test(before),
  },
};

/** The page around a view's code is read as a comment, and also as any text is. */
export const viewLiterals: Literals = {
  ...literals,
  fenceNames: [],
  forms: [
    comment("%", /%>/y, "<%|$"),
    { ...HASH, close: () => String.raw`(?=\n|%>)|$` },
    ...literals.forms.filter((form) => form !== HASH),
  ],
  codeStart: (text) => Math.max(0, text.indexOf("<%")),
  withoutCode: (text) => text.replace(/(?<=<%)[\s\S]*?(?=%>|$)/g, (code) => code.replace(/[^\n]/g, " ")),
};
