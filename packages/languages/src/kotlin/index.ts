import type { Language, ModuleRules } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import { javaModules } from "../java/modules.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { builtIns } from "./built-ins.ts";
import { classVisitors } from "./classes.ts";
import { functionVisitors } from "./functions.ts";
import { complete, prepare } from "./grammar-gaps.ts";
import { importVisitors } from "./imports.ts";
import { literals } from "./literals.ts";
import { localVisitors } from "./locals.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { frameworks } from "./services/all.ts";
import { formulas } from "./services/syntax.ts";
import { COMPARISONS } from "./values.ts";

const grammar: Grammar = {
  name: "kotlin",
  keywords: ["interface", "fun", "val", "var", "is", "*", "::", "?:", "++", "--", "+", "+=", ...COMPARISONS],
  leaves: ["identifier", "string_content", "label"],
  layout: { literals },
  prepare,
  complete,
};

/** A package is one and the same in both languages, and Java's rules offer all of them. */
const modules: ModuleRules = { ...javaModules, packagesOf: () => [], platform: javaModules, builtIns, frameworks };

const visitors = [importVisitors, classVisitors, functionVisitors, localVisitors, referenceVisitors];

export const kotlin: Language = { modules, extract: extractor({ grammar, isWritten, visitors, formulas }) };
