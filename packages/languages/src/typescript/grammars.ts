import type { FlatGrammar } from "../syntax/grammar.ts";
import { javascriptGaps, typescriptGaps } from "./grammar-gaps.ts";

const syntax: Omit<FlatGrammar, "name"> = {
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
  blocks: {
    declarationStart:
      /^(@|(export|import|declare|abstract|async|function|class|interface|type|enum|namespace|const|let|var)[ *])/,
    memberStart: /^[\p{L}_$@#]/u,
    header: /^[^;]{0,4000}?(?:\b(?:class|interface)\b[^;{}]*|\)[^;{}\n]*)\{[ \t]*(?:\/\/.*)?\n/,
    emptyBody: "}",
    closer: "\n}",
  },
};

export const typescriptGrammar: FlatGrammar = { name: "typescript", ...syntax, gaps: typescriptGaps };
export const tsxGrammar: FlatGrammar = { name: "tsx", ...syntax, gaps: typescriptGaps };
export const javascriptGrammar: FlatGrammar = { name: "javascript", ...syntax, gaps: javascriptGaps };
