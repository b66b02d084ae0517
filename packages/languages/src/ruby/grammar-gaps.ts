// Valid Ruby that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const rubyGaps: GrammarGaps = gapsFrom(literals, [
  // A line may start with the operator that joins it to the one above.
  [/(\n)[ \t]*(?:&&|\|\||and\b|or\b)/, " "],
]);
