import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { definitionVisitors } from "./definitions.ts";
import { rubyGaps } from "./grammar-gaps.ts";
import { literals } from "./literals.ts";
import { localVisitors } from "./locals.ts";
import { rubyModules } from "./modules.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { formulas } from "./services/syntax.ts";
import { walkView } from "./views.ts";

const MAGIC_COMMENT = /^#\s*(!|frozen_string_literal|(en)?coding|typed):?/;

const grammar: Grammar = {
  name: "ruby",
  keywords: ["||", "&&", "||=", "<<", "+", "+="],
  leaves: ["identifier", "constant", "setter", "simple_symbol", "string_content", "heredoc_content"],
  layout: { literals, filler: "_", closer: "end" },
  gaps: rubyGaps,
};

const visitors = [definitionVisitors, localVisitors, referenceVisitors];

export const ruby: Language = {
  modules: rubyModules,
  extract: extractor({
    grammar,
    findComment: (lines, index) =>
      /^\s*#/.test(lines[index] ?? "") && !MAGIC_COMMENT.test(lines[index] ?? "") ? index : undefined,
    isWritten,
    visitors,
    formulas,
  }),
};

export const railsView: Language = {
  modules: rubyModules,
  extract: extractor({ grammar, findComment: () => undefined, isWritten, visitors, walk: walkView }),
};
