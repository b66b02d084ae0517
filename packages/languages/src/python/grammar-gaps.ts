// Valid Python that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const pythonGaps: GrammarGaps = gapsFrom(literals, [
  // A type parameter may have a default.
  [/(?<=\b(?:def|class|type) \w+\[[^\n]{0,200}\w)( = [\w.]+)(?=[,\]])/],
]);
