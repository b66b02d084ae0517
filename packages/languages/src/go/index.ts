import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { fileVisitors } from "./file.ts";
import { functionVisitors } from "./functions.ts";
import { goGaps } from "./grammar-gaps.ts";
import { literals } from "./literals.ts";
import { goModules } from "./modules.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { frameworks } from "./services/all.ts";
import { formulas } from "./services/syntax.ts";
import { typeDeclarationVisitors } from "./type-declarations.ts";
import { variableVisitors } from "./variables.ts";

const grammar: Grammar = {
  name: "go",
  keywords: [":=", "<-", "+", "+="],
  leaves: ["identifier", "type_identifier", "field_identifier", "interpreted_string_literal", "raw_string_literal"],
  layout: { literals },
  gaps: goGaps,
};

const visitors = [fileVisitors, typeDeclarationVisitors, functionVisitors, variableVisitors, referenceVisitors];

export const go: Language = {
  modules: { ...goModules, frameworks },
  extract: extractor({ grammar, isWritten, visitors, formulas }),
};
