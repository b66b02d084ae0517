import type { Literals } from "@vital/text";
import type { GrammarGaps } from "./grammar.ts";
import { codeOf } from "./recovery/code-lines.ts";
import { blanked, Rewrite } from "./rewrite.ts";

/**
 * The pattern is matched against code whose comments are blank and whose literals are zeros. Each of its groups, or all
 * of it if it has none, is overwritten with the text at that position, and then with spaces.
 */
export type GapRule = [pattern: RegExp, ...texts: string[]];

export function applyRules(rules: readonly GapRule[], code: string, rewrite: Rewrite): void {
  for (const [pattern, ...texts] of rules) {
    for (const { indices = [] } of code.matchAll(new RegExp(pattern, `${pattern.flags}dg`))) {
      for (const [index, [start, end] = [0, 0]] of indices.slice(Number(indices.length > 1)).entries()) {
        const text = texts[index] ?? "";
        if (start < end) rewrite.overwrite(start, text + blanked(code.slice(start + text.length, end)));
      }
    }
  }
}

export const gapsFrom = (literals: Literals, rules: readonly GapRule[]): GrammarGaps => ({
  rewrite(source): Rewrite {
    const rewrite = new Rewrite(source);
    applyRules(rules, codeOf(source, literals), rewrite);
    return rewrite;
  },
});
