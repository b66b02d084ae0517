// Valid Rust that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const rustGaps: GrammarGaps = gapsFrom(literals, [
  [/\bsafe(?= (?:fn|static)\b)|\bunsafe(?= extern (?:0+ )?\{)/],
  // `raw` is a keyword only before `const` or `mut`.
  [/&(r)aw\b(?!\s+(?:const|mut)\b)/, "_"],
  // An attribute may stand on a field of a pattern, or on a closure's parameter.
  [/(?=#\[)(?<=\blet [\w:]+ \{[^{}]{0,500}|\|)#\[[^[\]]*\]/],
  [/(?=where)(?<=\bstruct \w+(?:<[^;{}()]{0,200}>)?\s+)where\b[^;{}]*(?=;)/],
  [/(?=\(\))(?<=\bwhere\s+)\(\)(?=:)/, "T"],
  // Constant traits
  [/~const\b|\[const\](?= \w)|(?<=\bimpl(?:<[^{};\n]{0,200}>)? )const\b|\bconst(?= (?:unsafe )?(?:trait|impl)\b)/],
]);
