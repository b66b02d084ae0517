// Valid C and C++ that the grammar rejects.
import { type GapRule, gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

/** A macro with arguments may stand for one of several strings that are joined. */
const MACRO_AMONG_STRINGS: GapRule = [/(?<=\b00+\s{1,80})[A-Z][A-Z\d_]+\([^()]*\)|\b[A-Z][A-Z\d_]+\([^()]*\)(?=\s+00)/];

export const cGaps: GrammarGaps = gapsFrom(literals, [
  MACRO_AMONG_STRINGS,
  [/(?<=\benum(?: \w+)? ?):[\w ]+(?=\s*[{;])/],
  [/\b(?:_BitInt|typeof(?:_unqual)?) ?\([^()]*\)/, "int"],
]);

export const cppGaps: GrammarGaps = gapsFrom(literals, [
  MACRO_AMONG_STRINGS,
  // An explicit object parameter
  [/(?<=\(\s{0,200})this(?= +[\w:])/],
  [/(?<=\bif ?)(?:! ?)?consteval\b/, "(1)"],
  [/(?<=\d)(?:[uU][zZ]|[zZ][uU]?)\b/],
  // A lambda may be static, and needs no brackets before a specifier.
  [/(?<=\)) static(?= ?(?:\{|->|noexcept\b))/],
  [/(?<=\] ?)(?:mutable|static|constexpr|noexcept)(?= ?(?:\{|->))/, "()"],
  [/(?<=[=(,] ?|\breturn )(a)uto(?=[({])/, "_"],
  [/(?<== ?delete)\([^()]*\)/],
  [/\bfriend [\w:]+\.\.\.;/],
  // A designator may be followed by braces.
  [/(?<=[{,]\s{0,100})\.\w+(?=\{)/],
  [/->(\*)(?=[\w(])/],
  [/(?<=\w ?: ?\d+) ?= ?\w+(?=;)/],
]);

const MODULE_SYNTAX = gapsFrom(literals, [
  [/^[ \t]*(?:export[ \t]+)?(?:module|import)(?:[ \t]+[\w.:<>/ ]+)?;/m],
  [/^(export\s*\{)(?:\n[ \t].*|\n(?=\n))*\n(\})|^(export ?\{).*(\})/m],
  [/^[ \t]*export(?=\s+[\w[])/m],
]);

/** The grammar reads `import std;` as a variable, and so reports no error. */
export const withoutModuleSyntax = (source: string): string =>
  /^(?:export|import|module)\b/m.test(source) ? MODULE_SYNTAX.rewrite(source).apply() : source;
