import type { Language } from "@vital/model";
import { findSlashComment } from "../facts/comments.ts";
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
  keywords: new Set([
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
  ]),
  leaves: new Set([
    "identifier",
    "property_identifier",
    "type_identifier",
    "shorthand_property_identifier",
    "predefined_type",
    "string",
    "number",
    "regex",
    "this",
  ]),
  blocks: {
    declarationStart:
      /^(@|(export|import|declare|abstract|async|function|class|interface|type|enum|namespace|const|let|var)[ *])/,
    memberStart: /^[\p{L}_$@#]/u,
    header: /^[^;]{0,4000}?(?:\b(?:class|interface)\b[^;{}]*|\)[^;{}\n]*)\{[ \t]*(?:\/\/.*)?\n/,
    emptyBody: "}",
    closer: "\n}",
  },
};

const grammars = {
  typescript: { name: "typescript", ...syntax, gaps: typescriptGaps },
  tsx: { name: "tsx", ...syntax, gaps: typescriptGaps },
  javascript: { name: "javascript", ...syntax, gaps: javascriptGaps },
};

function extractorWith(grammarFor: (path: string) => FlatGrammar): Language["extract"] {
  const visitors = {
    ...functionVisitors,
    ...classVisitors,
    ...conditionVisitors,
    ...typeDeclarationVisitors,
    ...variableVisitors,
    ...assignmentVisitors,
    ...importExportVisitors,
    ...referenceVisitors,
  };
  return extractor({ grammarFor, findComment: findSlashComment, visitors });
}

export const typescript: Language = {
  modules: nodeModules,
  extract: extractorWith((path) => (/\.tsx$/i.test(path) ? grammars.tsx : grammars.typescript)),
};

export const javascript: Language = { modules: nodeModules, extract: extractorWith(() => grammars.javascript) };
