// How each parsed language writes its strings and comments.
import { baseName } from "@vital/model";

/** One way of writing something that is not code. Its patterns have no capturing groups. */
export interface Form {
  /** A character, a regular expression or a quoted name is `other`: it is passed over, since it may hold a quote. */
  kind: "string" | "comment" | "other";
  /** The character at which `open` is tried. */
  mark: string;
  /** Sticky. It looks behind for a prefix. */
  open: RegExp;
  /** The pattern that ends it, given what opened it. With none, `open` matches all of it. */
  close?: (opening: string) => string;
  /** The pattern of what neither closes it nor opens an interpolation. */
  escape?: string;
  /** An interpolation: up to and with its `{`, or else all of it. */
  hole?: string;
  /** The pattern that opens it again, inside itself. */
  nests?: (opening: string) => string | undefined;
  isOneLine?: boolean;
  /** Whether its text starts on the next line, as that of a heredoc in Ruby does. */
  isDeferred?: boolean;
}

export interface Dialect {
  name: string;
  forms: Form[];
}

type Extras = Partial<Form>;

const BACKSLASH = String.raw`\\[^]`;
const BRACKETS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const literally = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");

const quoted = (quote: string, extras: Extras = {}, before = ""): Form => ({
  kind: "string",
  mark: quote.charAt(0),
  open: new RegExp(before + quote, "y"),
  close: () => quote,
  escape: BACKSLASH,
  ...extras,
});
const inLine = (quote: string, extras: Extras = {}, before = ""): Form =>
  quoted(quote, { isOneLine: true, ...extras }, before);
const raw = (mark: string, open: RegExp, close: Form["close"], extras: Extras = {}): Form => {
  return { kind: "string", mark, open, close, ...extras };
};
const comment = (mark: string, open: RegExp, close: string, extras: Extras = {}): Form =>
  raw(mark, open, () => close, { kind: "comment", ...extras });
const other = (mark: string, open: RegExp): Form => ({ kind: "other", mark, open });

const END_OF_LINE = String.raw`(?=\n)|$`;
const HASH = comment("#", /#+/y, END_OF_LINE);
const SLASHES = comment("/", /\/\/[/!]?/y, END_OF_LINE);
const BLOCK = comment("/", /\/\*/y, String.raw`\*\/`);
const NESTED_BLOCK: Form = { ...BLOCK, nests: () => String.raw`\/\*` };
const CHARACTER = other("'", /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/y);
const TRIPLE_END = '"""(?!")';

const FORMATTED = String.raw`(?<=\b(?:[fFtT][rR]?|[rR][fFtT]))`;
const FIELDS: Extras = { escape: String.raw`\\N\{|\\[^{]|\{\{`, hole: String.raw`\{` };
const PYTHON = [
  HASH,
  ...['"""', "'''"].flatMap((quote) => [quoted(quote, FIELDS, FORMATTED), quoted(quote)]),
  ...['"', "'"].flatMap((quote) => [inLine(quote, FIELDS, FORMATTED), inLine(quote)]),
];

/** An apostrophe inside a word is in JSX's text. */
const NOT_IN_WORD = String.raw`(?<!\w(?<!\b(?:return|case|from|import|in|of|else|typeof|default)))`;
const JAVASCRIPT = [
  { ...SLASHES, open: /(?<!https?:)\/\//y },
  BLOCK,
  other(
    "/",
    /(?<=(?:^|[(,=:[!&|?{;\n]|=>|\b(?:return|case|typeof))[ \t]{0,80})\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\[\n]){1,500}\//y,
  ),
  inLine('"'),
  inLine("'", {}, NOT_IN_WORD),
  quoted("`", { hole: String.raw`\$\{` }),
];

const JAVA = [SLASHES, BLOCK, CHARACTER, quoted('"""'), inLine('"')];

const GO = [SLASHES, BLOCK, CHARACTER, inLine('"'), raw("`", /`/y, () => "`")];

const RUST = [
  SLASHES,
  NESTED_BLOCK,
  CHARACTER,
  raw('"', /(?<=\b[bc]?r)"/y, () => '"'),
  raw("#", /(?<=\b[bc]?r)#{1,20}"/y, (opening) => `"${opening.slice(0, -1)}`),
  quoted('"'),
];

const C_SHARP = [
  SLASHES,
  BLOCK,
  CHARACTER,
  raw('"', /(?<=\$\$)"{3,20}/y, (opening) => opening, { hole: String.raw`\{(?=\{)` }),
  raw('"', /(?<=\$)"{3,20}/y, (opening) => opening, { hole: String.raw`\{` }),
  raw('"', /(?<=\$@|@\$)"/y, () => '"', { escape: String.raw`""|\{\{`, hole: String.raw`\{` }),
  raw('"', /(?<=@)"/y, () => '"', { escape: '""' }),
  raw('"', /"{3,20}/y, (opening) => opening),
  inLine('"', { escape: String.raw`\\[^]|\{\{`, hole: String.raw`\{` }, String.raw`(?<=\$)`),
  inLine('"'),
];

const C = [
  SLASHES,
  BLOCK,
  CHARACTER,
  raw('"', /(?<=\b(?:u8|[uUL])?R)"[^\s()\\"]{0,16}\(/y, (opening) => literally(`)${opening.slice(1, -1)}"`)),
  inLine('"'),
];

const TEMPLATES: Extras = { hole: String.raw`\$\{|\$[A-Za-z_]\w*` };
const KOTLIN = [
  SLASHES,
  NESTED_BLOCK,
  CHARACTER,
  other("`", /`[^`\n]{1,300}`/y),
  raw('"', /"""/y, () => TRIPLE_END, TEMPLATES),
  inLine('"', TEMPLATES),
];

const terminatorOf = (opening: string): string => /\w+/.exec(opening)?.[0] ?? "";
const INTERPOLATED: Extras = { escape: BACKSLASH, hole: String.raw`#\{|#[@$]@?[A-Za-z_]\w*` };
/** Where a value may start, as opposed to an operator. A command's first argument has a space before it only. */
const AT_VALUE = String.raw`(?:(?<=(?:^|[(,=~:[!&|?{;\n]|=>|\b(?:if|unless|when|and|or|not|return))[ \t]{0,80})|(?<=\w )(?=.[^\s=]))`;
const percent = (letters: string, extras: Extras): Form =>
  raw(
    "%",
    new RegExp(`${AT_VALUE}%${letters}[([{<|!/'"^~]`, "y"),
    (opening) => literally(BRACKETS[opening.slice(-1)] ?? opening.slice(-1)),
    { escape: BACKSLASH, nests: (opening) => BRACKETS[opening.slice(-1)] && literally(opening.slice(-1)), ...extras },
  );
const rubyHeredoc = (open: RegExp, extras: Extras = {}): Form =>
  raw("<", open, (opening) => String.raw`\n[ \t]*${terminatorOf(opening)}(?=\n|$)`, { isDeferred: true, ...extras });
const RUBY = [
  HASH,
  comment("=", /(?<=^|\n)=begin\b/y, String.raw`\n=end\b`),
  comment("_", /(?<=\n)__END__(?=\n)/y, "$"),
  other("$", /\$["'`/]/y),
  other("?", /(?<=[\s(,[])\?\\?["'`#/](?![\w"'])/y),
  rubyHeredoc(/<<[-~]?'\w+'/y),
  rubyHeredoc(/<<(?:[-~]?"\w+"|[-~][A-Za-z_]\w*|(?<![\w)\]]<<)[A-Z_]\w*)/y, {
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
];

const VARIABLES: Extras = {
  escape: String.raw`\\.`,
  hole: String.raw`\{(?=\$)|\$\{|\$[A-Za-z_]\w*(?:->[A-Za-z_]\w*|\[[\w$-]+\])?`,
};
const phpHeredoc = (open: RegExp, extras: Extras = {}): Form =>
  raw("<", open, (opening) => String.raw`\n[ \t]*${terminatorOf(opening)}\b`, extras);
const PHP = [
  { ...HASH, open: /#(?!\[)/y, close: () => String.raw`(?=\n|\?>)|$` },
  { ...SLASHES, close: () => String.raw`(?=\n|\?>)|$` },
  BLOCK,
  // The page around the code
  comment("?", /\?>/y, String.raw`<\?|$`),
  phpHeredoc(/<<<[ \t]*'\w+'/y),
  phpHeredoc(/<<<[ \t]*(?:"\w+"|\w+)/y, VARIABLES),
  quoted('"', VARIABLES),
  quoted("'"),
  quoted("`", VARIABLES),
];

/** For code of no known language, and code that a comment or a string quotes. */
export const ANY_CODE: Dialect = {
  name: "any",
  forms: [inLine('"'), inLine("'", {}, String.raw`(?<!\w(?<!\b[bur]))`)],
};

/** Extensions, whole names and the names on Markdown's fences; then interpreters. */
const DIALECTS: [dialect: Dialect, names: string, interpreter?: RegExp][] = [
  [{ name: "python", forms: PYTHON }, "py pyi pyw python", /^(?:python|pypy)[\d.]*$|^uv$/],
  [
    { name: "javascript", forms: JAVASCRIPT },
    "ts tsx mts cts js jsx mjs cjs typescript javascript",
    /^(?:ts-node|tsx|deno|bun|node|nodejs|zx)$/,
  ],
  [{ name: "java", forms: JAVA }, "java"],
  [{ name: "go", forms: GO }, "go golang"],
  [{ name: "rust", forms: RUST }, "rs rust"],
  [{ name: "csharp", forms: C_SHARP }, "cs csharp"],
  [{ name: "c", forms: C }, "c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp"],
  [{ name: "ruby", forms: RUBY }, "rb rake gemspec ru ruby", /^j?ruby[\d.]*$/],
  [{ name: "php", forms: PHP }, "php phtml", /^php[\d.]*$/],
  [{ name: "kotlin", forms: KOTLIN }, "kt kts kotlin"],
];

const BY_NAME: ReadonlyMap<string, Dialect> = new Map(
  DIALECTS.flatMap(([dialect, names]) => names.split(" ").map((name) => [name, dialect] as const)),
);

export const dialectNamed = (name: string): Dialect | undefined => BY_NAME.get(name.toLowerCase());

/** Undefined for a file that is read as text. */
export function dialectOf(path: string, text: string): Dialect | undefined {
  const name = baseName(path);
  if (name.includes(".", 1)) return dialectNamed(name.slice(name.lastIndexOf(".") + 1));
  if (name === "Rakefile" || name === "Gemfile") return dialectNamed("ruby");
  const programs = /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/).map(baseName) ?? [];
  return DIALECTS.find(([, , interpreter]) => programs.some((program) => interpreter?.test(program)))?.[0];
}

export type Literals = Partial<Dialect>;
