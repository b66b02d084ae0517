// The parts from which languages build the `forms` of their `literals.ts`.
import type { Form } from "@vital/text";

export const BACKSLASH = String.raw`\\[^]`;

export const escapeRegExp = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");

/** A string between two of the same quote. `before` is a lookbehind that must hold at the first. */
export const quoted = (quote: string, extras: Partial<Form> = {}, before = ""): Form => ({
  kind: "string",
  mark: quote.charAt(0),
  open: new RegExp(before + quote, "y"),
  close: () => quote,
  escape: BACKSLASH,
  ...extras,
});

export const quotedInLine = (quote: string, extras: Partial<Form> = {}, before = ""): Form =>
  quoted(quote, { isOneLine: true, ...extras }, before);

/** A string whose end depends on its opening. It has no escapes, unless `extras` gives some. */
export const delimited = (mark: string, open: RegExp, close: Form["close"], extras: Partial<Form> = {}): Form => {
  return { kind: "string", mark, open, close, ...extras };
};

export const comment = (mark: string, open: RegExp, close: string, extras: Partial<Form> = {}): Form =>
  delimited(mark, open, () => close, { kind: "comment", ...extras });

/** What is skipped whole, since it may hold a quote. */
export const other = (mark: string, open: RegExp): Form => ({ kind: "other", mark, open });

const END_OF_LINE = String.raw`(?=\n)|$`;
export const HASH = comment("#", /#+/y, END_OF_LINE);
export const SLASHES = comment("/", /\/\/[/!]?/y, END_OF_LINE);
export const BLOCK = comment("/", /\/\*/y, String.raw`\*\/`);
export const NESTED_BLOCK: Form = { ...BLOCK, nests: () => String.raw`\/\*` };
export const CHARACTER = other("'", /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/y);

/** The word that ends a heredoc, given its opening. */
export const terminatorOf = (opening: string): string => /\w+/.exec(opening)?.[0] ?? "";
