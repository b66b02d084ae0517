// C is extracted as the part of C++ that it nearly is, each with its own grammar.

import { type Language, UNKNOWN } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Visitor } from "../facts/scope.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { bareCode } from "../syntax/rewrite.ts";
import { classVisitors } from "./classes.ts";
import { collectDefinitions, declarationVisitors } from "./declarations.ts";
import { addDirectives, directiveVisitors } from "./directives.ts";
import { functionVisitors } from "./functions.ts";
import { cGaps, cppGaps, withoutModuleSyntax } from "./grammar-gaps.ts";
import { COMMENTS_AND_LITERALS, hideMacros } from "./hide-macros.ts";
import { literals } from "./literals.ts";
import { cModules, SHARED } from "./modules.ts";
import { unbound } from "./names.ts";
import { CPP } from "./placement.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { formulas } from "./services/syntax.ts";
import { COMPARISONS } from "./values.ts";

const ONLY_CPP =
  /^[ \t]*(?:(?:inline\s+)?namespace\b[\w\s:]{0,300}\{|template\s*<|class\s+\w[^;()=]{0,300}[{;]|using\s+\w[^;()]{0,300}[=:;]|(?:public|private|protected)\s*:|virtual\s)|\w::~?\w|\b(?:constexpr|nullptr|noexcept)\b|\bconst \w+ ?& ?\w*[,)]|\) *const *[;{]|#\s*include\s*<[a-z_]+>/m;
const IF_CPP = /^[ \t]*#[ \t]*if.*\b__cplusplus\b[\s\S]*?^[ \t]*#[ \t]*(?:else|endif)/gm;
/** A function's result type often has a line of its own. */
const RESULT_TYPE = /^(?:[\w\s*&<>,]|::)+$/;
const FUNCTION_NAME = /^[\w:~*]+\s*(?:\([^;]*)?$/;

/** A header that C can include stays C, whatever it adds for C++. */
const isCpp = (text: string): boolean => ONLY_CPP.test(bareCode(text, COMMENTS_AND_LITERALS).replace(IF_CPP, ""));

function extractorOf(name: string): Language["extract"] {
  const grammar: Grammar = {
    name,
    keywords: ["class", "struct", "namespace", "inline", "...", "->", "*", ...COMPARISONS],
    leaves: [
      "identifier",
      "type_identifier",
      "field_identifier",
      "string_literal",
      "raw_string_literal",
      "char_literal",
      "sized_type_specifier",
      "operator_name",
      "destructor_name",
      "attribute_specifier",
      "attribute_declaration",
    ],
    layout: { literals, isWrapped: (line, next) => RESULT_TYPE.test(line) && FUNCTION_NAME.test(next) },
    prepare: name === CPP ? (source) => hideMacros(withoutModuleSyntax(source)) : hideMacros,
    gaps: name === CPP ? cppGaps : cGaps,
    complete: addDirectives,
  };
  const root: Visitor = (node, scope) => {
    const { file } = scope;
    file.namespace = name;
    scope.findUnbound = unbound;
    file.shared(SHARED.file(file.path)).declare(() => UNKNOWN);
    scope.qualifiedName = "";
    collectDefinitions(node, file);
    scope.visitChildren(node);
  };
  const visitors = [
    { root },
    directiveVisitors,
    declarationVisitors,
    classVisitors,
    functionVisitors,
    referenceVisitors,
  ];
  return extractor({ grammar, isWritten, visitors, formulas: name === CPP ? formulas : undefined });
}

const [extractC, extractCpp] = [extractorOf("c"), extractorOf(CPP)];

const extract: Language["extract"] = async (text, path, timeLimitMs, wanted) => {
  const isC = /\.c$/.test(path) || (/\.h$/i.test(path) && !isCpp(text));
  const facts = await (isC ? extractC : extractCpp)(text, path, timeLimitMs, wanted);
  return facts && { ...facts, language: isC ? "c" : CPP };
};

export const c: Language = { modules: cModules, extract };

export const cpp: Language = { modules: cModules, extract };
