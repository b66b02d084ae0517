// What redaction must be told of a language. Each language's folder has one `Literals`.
import type { Suspicion } from "../key-names.ts";

export interface Languages {
  all: readonly Literals[];
  /** Undefined for a file that is read as text. */
  ofFile(path: string, text: string): Literals | undefined;
  /** By the name on a Markdown fence, in lower case. */
  ofFence(name: string): Literals | undefined;
}

export interface Literals {
  /** Names on a Markdown fence that mark its block as this language's code. Include the usual extensions, with no dot. */
  fenceNames: readonly string[];
  /** Extensions, with no dot, of files that settings name, as a route names its script. Such a value is no secret. */
  scriptExtensions?: readonly string[];
  /** Of those with the same `mark`, the first that matches is taken. */
  forms: readonly Form[];
  /** The offset at which a file's code starts, if text may come first. That text is read as a comment. */
  codeStart?: (text: string) => number;
  /** Whether a line break alone joins a string to the one before it, given the string's first three characters. */
  joinsAcrossLines?: (opening: string) => boolean;
  /** Whether a string is read as a comment, given what is before it on its line and its opening quote. */
  isDocumentation?: (before: string, quote: string) => boolean;
  /** Matches text between quotes that is really code, and so is not redacted whole. */
  codeInQuotes?: RegExp;
  /** For a language of markup and code: the text with its code blanked. What is left is also searched as any text is. */
  withoutCode?: (text: string) => string;
  bindings?: Bindings;
}

/** One way of writing something that is not code. Its patterns have no capturing groups. */
export interface Form {
  /** A character, a regular expression or a quoted name is `other`. It is skipped, since it may hold a quote. */
  kind: "string" | "comment" | "other";
  /** The character at which `open` is tried. */
  mark: string;
  /** Sticky. It looks behind for a prefix. */
  open: RegExp;
  /** The pattern that ends it, given what opened it. With none, `open` matches all of it. */
  close?: (opening: string) => string;
  /** The pattern of what neither closes it nor opens an interpolation. */
  escape?: string;
  /** The pattern of an interpolation: up to and including its `{`, or else all of it. */
  interpolation?: string;
  /** The pattern that opens it again, inside itself. */
  nests?: (opening: string) => string | undefined;
  isOneLine?: boolean;
  /** As a heredoc's text does, when code may follow its opening on the same line. */
  startsOnNextLine?: boolean;
}

/**
 * Where a language differs from the common ways of giving a value to a name, which `bindings.ts` reads in all of them.
 * `before` is the code before the name on its line, and `startsLine` says whether the value starts a new one.
 */
export interface Bindings {
  /** Operators that give a value, with the most suspicion that the name passes on. They override the common ones. */
  operators?: ReadonlyMap<string, Suspicion>;
  /** What a declared type follows, if it comes after the name at all. By default a colon, as in `name: Type = "…"`. */
  typeAfter?: "colon" | "name" | "nothing";
  /** The most suspicion that `name: "…"` passes on, or undefined if that gives no value. By default, all of it. */
  afterColon?: (before: string, startsLine: boolean) => Suspicion | undefined;
  /** Whether `name "…"` gives a value. */
  takesBareString?: (before: string, startsLine: boolean) => boolean;
  /** `name?: Type = "…"` */
  hasOptionalFields?: boolean;
  /** A map's entries may be written `{ {"name", "…"} }`. */
  hasPairsInBraces?: boolean;
}

const quotedInLine = (quote: string, open: RegExp): Form => {
  return { kind: "string", mark: quote, open, close: () => quote, escape: String.raw`\\[^]`, isOneLine: true };
};

/** For code of no known language, and code that a comment or a string quotes. */
export const ANY_CODE: Literals = {
  fenceNames: [],
  forms: [quotedInLine('"', /"/y), quotedInLine("'", /(?<!\w(?<!\b[bur]))'/y)],
  bindings: { afterColon: (_, startsLine) => (startsLine ? undefined : "sure") },
};
