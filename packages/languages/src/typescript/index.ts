import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { FlatGrammar } from "../syntax/grammar.ts";
import { javascriptGaps, typescriptGaps } from "./grammar-gaps.ts";
import { nodeModules } from "./modules.ts";
import { isWritten } from "./references.ts";
import { visitors } from "./visitors.ts";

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

const extractTs = extractor({ grammar: { name: "typescript", ...syntax, gaps: typescriptGaps }, isWritten, visitors });
const extractTsx = extractor({ grammar: { name: "tsx", ...syntax, gaps: typescriptGaps }, isWritten, visitors });
const extractJs = extractor({ grammar: { name: "javascript", ...syntax, gaps: javascriptGaps }, isWritten, visitors });

export const typescript: Language = {
  modules: nodeModules,
  extract: (text, path, timeLimitMs) => (/\.tsx$/i.test(path) ? extractTsx : extractTs)(text, path, timeLimitMs),
};

export const javascript: Language = { modules: nodeModules, extract: extractJs };
