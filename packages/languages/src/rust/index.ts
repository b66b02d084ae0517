import type { Language } from "@vital/model";
import { findSlashComment } from "../facts/comments.ts";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { complete } from "./complete.ts";
import { functionVisitors } from "./functions.ts";
import { implVisitors } from "./impls.ts";
import { importVisitors } from "./imports.ts";
import { itemVisitors } from "./items.ts";
import { localVisitors } from "./locals.ts";
import { rustModules } from "./modules.ts";
import { referenceVisitors } from "./references.ts";

const grammar: Grammar = {
  name: "rust",
  keywords: new Set(["!"]),
  tokens: new Set(["_"]),
  leaves: new Set([
    "identifier",
    "type_identifier",
    "field_identifier",
    "string_literal",
    "raw_string_literal",
    "token_tree",
    "macro_rule",
    "attribute_item",
    "inner_attribute_item",
    "visibility_modifier",
    "lifetime",
    "label",
  ]),
  nesting: {
    commentsAndLiterals:
      /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|\bb?r(#*)"[\s\S]*?(?:"\2|$)|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\\n]|\\.[^'\n]*)'/gu,
  },
  complete,
};

export const rust: Language = {
  modules: rustModules,
  extract: extractor({
    grammarFor: () => grammar,
    // `//!` documents the module that it is in.
    findComment: (lines, index) => (/^\s*\/\/!/.test(lines[index] ?? "") ? undefined : findSlashComment(lines, index)),
    visitors: {
      ...importVisitors,
      ...itemVisitors,
      ...implVisitors,
      ...functionVisitors,
      ...localVisitors,
      ...referenceVisitors,
    },
  }),
};
