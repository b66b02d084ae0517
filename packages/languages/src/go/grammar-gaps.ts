// Valid Go that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const goGaps: GrammarGaps = gapsFrom(literals, [
  // `new` may take a value. A type with brackets or a star is no argument of an ordinary call.
  [/(?<![\w.])(n)ew\((?!\*|\[|chan\b|func\b|map\[|struct\b|interface\b|[\w.]+\))/, "_"],
  // A method may have type parameters.
  [/^func \([^()]*\) \w+(\[[^()\n]*\])\(/m],
]);
