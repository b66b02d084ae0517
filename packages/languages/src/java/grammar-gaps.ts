// Valid Java that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const javaGaps: GrammarGaps = gapsFrom(literals, [
  [/^[ \t]*import[ \t]+module[ \t]+[\w.]+;/m],
  // A record's pattern may have a qualified name, and a variable in a pattern may be final.
  [
    /(?<=\b(?:case|instanceof) (?:[\w.<>, ]{1,200}\((?:[\w.<> ]{1,100}, ?){0,10}){0,3})(?:(?:\w+\.)+(?=[A-Z]\w*(?:<[^()\n]*>)?\()|final (?=[^=;\n]*(?:\)|->|:)))/,
  ],
  // Patterns that bind nothing may share a case.
  [/(?<=\bcase [\w.<>]+(?: _|\([^()\n]*\)))(?:,\s+[\w.<>]+(?: _|\([^()\n]*\)))+/],
  // Statements may come before a constructor's call of another.
  [/(?=[st])(?<=[;}]\s{0,200})(?:(s)uper|(t)his)\s*\(/, "_", "_"],
  [/@[\w.]+(?=\s*\.\.\.)/],
]);
