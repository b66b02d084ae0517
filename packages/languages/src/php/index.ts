import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { walk } from "./blade.ts";
import { declarationVisitors } from "./declarations.ts";
import { functionVisitors } from "./functions.ts";
import { phpGaps } from "./grammar-gaps.ts";
import { literals } from "./literals.ts";
import { localVisitors } from "./locals.ts";
import { phpModules } from "./modules.ts";
import { nameVisitors } from "./names.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { formulas } from "./services/syntax.ts";

const grammar: Grammar = {
  name: "php",
  keywords: ["function", "const", "instanceof", "!", "&&", "||", "??", "??=", ".", ".="],
  leaves: ["name", "qualified_name", "relative_name", "namespace_name", "variable_name", "string", "nowdoc", "text"],
  layout: { literals, prelude: "<?php" },
  gaps: phpGaps,
};

const visitors = [nameVisitors, declarationVisitors, functionVisitors, localVisitors, referenceVisitors];

export const php: Language = {
  modules: phpModules,
  extract: extractor({ grammar, isWritten, visitors, walk, formulas }),
};
