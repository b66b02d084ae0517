// Valid PHP that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const phpGaps: GrammarGaps = gapsFrom(literals, [
  // A promoted parameter may be final, and may have a second visibility for writes.
  [/(?<=\b(?:public|protected|private) )(?:public|protected|private)\(set\)/],
  [/(?<=[(,]\s{0,200})final(?= (?:public|protected|private|readonly)\b)/],
  [/(?<![\w$>:])(c)lone\s?\(/, "_"],
  [/\(void\)(?=\s*[\w$\\])/],
]);
