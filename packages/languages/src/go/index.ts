import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { fileVisitors } from "./file.ts";
import { functionVisitors } from "./functions.ts";
import { goModules } from "./modules.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { typeDeclarationVisitors } from "./type-declarations.ts";
import { variableVisitors } from "./variables.ts";

const grammar: Grammar = {
  name: "go",
  keywords: [":=", "<-"],
  leaves: ["identifier", "type_identifier", "field_identifier", "interpreted_string_literal", "raw_string_literal"],
  blocks: {
    declarationStart: /^(package|import|func|type|var|const)\b/,
    memberStart: /^\p{L}/u,
    header: /^func\b[\s\S]{0,4000}?\{[ \t]*(?:\/\/.*)?\n/,
    emptyBody: "}",
    closer: "\n}",
  },
};

const visitors = [fileVisitors, typeDeclarationVisitors, functionVisitors, variableVisitors, referenceVisitors];

export const go: Language = { modules: goModules, extract: extractor({ grammar, isWritten, visitors }) };
