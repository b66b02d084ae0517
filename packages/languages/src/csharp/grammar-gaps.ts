// Valid C# that the grammar rejects.
import { gapsFrom } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { literals } from "./literals.ts";

export const csharpGaps: GrammarGaps = gapsFrom(literals, [
  [/(?<=: ?)allows ref struct\b/, "new()"],
  [/,\s*allows ref struct\b/],
]);
