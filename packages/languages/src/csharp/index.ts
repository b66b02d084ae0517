import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import { withoutDirectives } from "../syntax/conditionals.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { classVisitors } from "./classes.ts";
import { csharpGaps } from "./grammar-gaps.ts";
import { importVisitors } from "./imports.ts";
import { literals } from "./literals.ts";
import { localVisitors } from "./locals.ts";
import { methodVisitors } from "./methods.ts";
import { csharpModules } from "./modules.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { formulas } from "./services/syntax.ts";
import { COMPARISONS } from "./values.ts";

/** The holes of an interpolated string may hold strings of their own. */
const COMMENTS_AND_LITERALS =
  /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|("{3,})[\s\S]*?(?:\2|$)|(?:@\$?)"(?:[^"]|"")*"|\$"(?:[^"\\{\n]|\\.|\{\{|\{[^{}\n]*\})*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.[^'\n]*)'/g;

const grammar: Grammar = {
  name: "c_sharp",
  keywords: ["static", "global", "out", "ref", "!", "+", "+=", "??", ...COMPARISONS],
  tokens: ["this", "base"],
  leaves: [
    "identifier",
    "modifier",
    "predefined_type",
    "implicit_type",
    "implicit_parameter",
    "string_literal",
    "raw_string_literal",
    "character_literal",
  ],
  layout: { literals },
  gaps: csharpGaps,
  prepare: (source) => withoutDirectives(source, COMMENTS_AND_LITERALS),
};

const visitors = [importVisitors, classVisitors, methodVisitors, localVisitors, referenceVisitors];

export const csharp: Language = {
  modules: csharpModules,
  extract: extractor({ grammar, isWritten, visitors, formulas }),
};
