import type { Grammar } from "../syntax/grammar.ts";
import { javascriptGaps, typescriptGaps } from "./grammar-gaps.ts";
import { literals } from "./literals.ts";

const syntax: Omit<Grammar, "name"> = {
  keywords: [
    "static",
    "get",
    "set",
    "default",
    "readonly",
    "of",
    "var",
    "*",
    "=",
    "+",
    "+=",
    "||",
    "??",
    "&&",
    "||=",
    "??=",
    "!",
    "instanceof",
    "async",
  ],
  leaves: [
    "identifier",
    "property_identifier",
    "type_identifier",
    "shorthand_property_identifier",
    "predefined_type",
    "string",
    "number",
    "regex",
    "this",
  ],
  layout: { literals },
};

export const typescriptGrammar: Grammar = { name: "typescript", ...syntax, gaps: typescriptGaps };
export const tsxGrammar: Grammar = { name: "tsx", ...syntax, gaps: typescriptGaps };
export const javascriptGrammar: Grammar = { name: "javascript", ...syntax, gaps: javascriptGaps };
