// Valid Python that the grammar rejects, or reads as something else.
import { applyRules } from "../syntax/gap-rules.ts";
import type { GrammarGaps } from "../syntax/grammar.ts";
import { pairBrackets } from "../syntax/recovery/brackets.ts";
import { codeOf, type Line, linesOf } from "../syntax/recovery/code-lines.ts";
import { Rewrite } from "../syntax/rewrite.ts";
import { literals } from "./literals.ts";

/** `type(mock).name = …` is read as a type alias. */
const CALL_OF_TYPE = /^[ \t]*(t)ype\(/m;
/** The grammar reads on into the next line, and takes both for one assignment. */
const CUT_BEFORE_ASSIGNMENT = /(?:[\w\]] =|^[ \t]*[\w.]+ = \S*\w\.) *\n\s*[\w.]+(?: =|:) /m;
const BEFORE_TYPE_PARAMETERS = /^(?:(?:async )?def|class|type) \w+$/;
const ENDS_WITH_OPERATOR = /(?:[-+*/%&|^<>=.:]|\b(?:and|or|not|in|is|if|else|for))$/;

export const pythonGaps: GrammarGaps = {
  areLikely: (source) => source.includes("type(") && CALL_OF_TYPE.test(source),
  rewrite(source): Rewrite {
    const [code, rewrite] = [codeOf(source, literals), new Rewrite(source)];
    applyRules(
      [
        [CALL_OF_TYPE, "_"],
        [/^(lazy) +(?:import|from)\b/m, "0;"],
      ],
      code,
      rewrite,
    );
    const lines = linesOf(code, source);
    let [reach, margin] = [0, 0];
    for (const [index, brackets] of pairBrackets(lines).entries()) {
      const { start, end, indent, code: own } = lines[index] as Line;
      const list = brackets[0];
      if (list?.text === "[" && list.partner && BEFORE_TYPE_PARAMETERS.test(code.slice(start, list.offset)))
        hideDefaults(code, list.offset + 1, list.partner.offset, rewrite);
      if (index > reach) margin = indent;
      for (const { partner } of brackets) reach = Math.max(reach, partner?.line ?? 0);
      // Inside brackets a line may stand anywhere, but after an operator the grammar takes it to end the block.
      const next = lines[index + 1];
      if (next && index < reach && next.indent < margin && ENDS_WITH_OPERATOR.test(own))
        rewrite.overwrite(end, " ".repeat(next.start - end));
    }
    return rewrite;
  },
  unseenErrors(source): number[] {
    if (!CUT_BEFORE_ASSIGNMENT.test(source)) return [];
    const lines = linesOf(codeOf(source, literals), source);
    let reach = 0;
    return pairBrackets(lines).flatMap((brackets, index) => {
      for (const { partner } of brackets) reach = Math.max(reach, partner?.line ?? 0);
      const { code, end } = lines[index] as Line;
      return index >= reach && /(?:=|[^\d.]\.)$/.test(code) ? end - 1 : [];
    });
  },
};

/** `class Box[T = int]` */
function hideDefaults(code: string, from: number, to: number, rewrite: Rewrite): void {
  let [depth, start] = [0, -1];
  for (const { 0: mark, index } of `${code.slice(from, to)},`.matchAll(/[()[\]=,]/g)) {
    depth += Number("([".includes(mark)) - Number(")]".includes(mark));
    if (depth > 0 || (mark === "," && start < 0)) continue;
    if (mark === "=") start = from + index;
    else if (mark === ",") {
      rewrite.blank({ start, end: from + index });
      start = -1;
    }
  }
}
