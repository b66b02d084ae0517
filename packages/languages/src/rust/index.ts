import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import { findSlashComment } from "../facts/source-lines.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { complete } from "./complete.ts";
import { functionVisitors } from "./functions.ts";
import { rustGaps } from "./grammar-gaps.ts";
import { implVisitors } from "./impls.ts";
import { importVisitors } from "./imports.ts";
import { itemVisitors } from "./items.ts";
import { literals } from "./literals.ts";
import { localVisitors } from "./locals.ts";
import { rustModules } from "./modules.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { frameworks } from "./services/all.ts";
import { formulas } from "./services/syntax.ts";

const grammar: Grammar = {
  name: "rust",
  keywords: ["!", "+", "+="],
  tokens: ["_"],
  leaves: [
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
  ],
  layout: { literals },
  gaps: rustGaps,
  complete,
};

const visitors = [importVisitors, itemVisitors, implVisitors, functionVisitors, localVisitors, referenceVisitors];

export const rust: Language = {
  // A specifier ends with its crate's name.
  modules: { ...rustModules, frameworks, libraryOf: (specifier) => specifier.slice(specifier.lastIndexOf("\0") + 1) },
  extract: extractor({
    grammar,
    // `//!` documents the module that it is in.
    findComment: (lines, index) => (/^\s*\/\/!/.test(lines[index] ?? "") ? undefined : findSlashComment(lines, index)),
    isWritten,
    visitors,
    formulas,
  }),
};
