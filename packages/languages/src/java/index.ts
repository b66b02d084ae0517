import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { classVisitors } from "./classes.ts";
import { javaGaps } from "./grammar-gaps.ts";
import { importVisitors } from "./imports.ts";
import { literals } from "./literals.ts";
import { localVisitors } from "./locals.ts";
import { methodVisitors } from "./methods.ts";
import { javaModules } from "./modules.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { formulas } from "./services/syntax.ts";
import { COMPARISONS } from "./values.ts";

const grammar: Grammar = {
  name: "java",
  keywords: ["abstract", "static", "private", "final", "super", "!", "+", "+=", ...COMPARISONS],
  leaves: ["identifier", "type_identifier", "string_literal", "integral_type", "floating_point_type"],
  layout: { literals },
  gaps: javaGaps,
};

const visitors = [importVisitors, classVisitors, methodVisitors, localVisitors, referenceVisitors];

export const java: Language = { modules: javaModules, extract: extractor({ grammar, isWritten, visitors, formulas }) };
