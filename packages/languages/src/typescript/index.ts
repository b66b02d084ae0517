import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { FlatGrammar } from "../syntax/grammar.ts";
import { assignmentVisitors } from "./assignments.ts";
import { classVisitors } from "./classes.ts";
import { conditionVisitors } from "./conditions.ts";
import { functionVisitors } from "./functions.ts";
import { javascriptGaps, typescriptGaps } from "./grammar-gaps.ts";
import { importExportVisitors } from "./imports-exports.ts";
import { nodeModules } from "./modules.ts";
import { referenceVisitors } from "./references.ts";
import { typeDeclarationVisitors } from "./type-declarations.ts";
import { variableVisitors } from "./variables.ts";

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

const visitors = [
  functionVisitors,
  classVisitors,
  conditionVisitors,
  typeDeclarationVisitors,
  variableVisitors,
  assignmentVisitors,
  importExportVisitors,
  referenceVisitors,
];

const extractTs = extractor({ grammar: { name: "typescript", ...syntax, gaps: typescriptGaps }, visitors });
const extractTsx = extractor({ grammar: { name: "tsx", ...syntax, gaps: typescriptGaps }, visitors });
const extractJs = extractor({ grammar: { name: "javascript", ...syntax, gaps: javascriptGaps }, visitors });

export const typescript: Language = {
  modules: nodeModules,
  extract: (text, path, timeLimitMs) => (/\.tsx$/i.test(path) ? extractTsx : extractTs)(text, path, timeLimitMs),
};

export const javascript: Language = { modules: nodeModules, extract: extractJs };
