// Valid Go that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const goGaps: GrammarGaps = gapsFrom(literals, [
  // `new(expression)`
  [/\b(n)ew\(/, "_"],
]);
