// Pairs the brackets of a file that has too many or too few. Indentation only says which of them are the odd ones, so a
// file that balances is paired as its compiler would, however it is laid out.
import { getOrCreate } from "@vital/model";
import { countStep } from "../limits.ts";
import { Rewrite } from "../rewrite.ts";
import { isContinuation, isLabel, type Line, linesOf } from "./code-lines.ts";

export const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
/** Each costs a pass over the brackets. Further ones are left where plain counting puts them. */
const MOST_ODD = 20;
/** What these hold is often not indented. */
const NAMESPACE = /^(?:\w+ )?(?:namespace|extern)\b[^()]*$/;
const WRAPPED = /[^;{}]$/;
const LONGEST_HEADER = 40;

export interface Bracket {
  text: string;
  offset: number;
  /** An index into the lines. */
  line: number;
  partner: Bracket | undefined;
}

/** The brackets of each line. */
export function pairBrackets(lines: Line[]): Bracket[][] {
  const byLine = lines.map(({ code, start }, line) =>
    [...code.matchAll(/[()[\]{}]/g)].map(({ 0: text, index }): Bracket => {
      return { text, offset: start + index, line, partner: undefined };
    }),
  );
  const misfit = misfitIn(lines);
  for (const [opener, closer] of Object.entries(CLOSERS)) {
    const own = byLine.flat().filter(({ text }) => text === opener || text === closer);
    const closed = withoutOdd(own, opener, misfit);
    // Read backwards, a stray closer is an opener that is never closed.
    pair(
      withoutOdd(closed.toReversed(), closer, (last, first) => misfit(first, last)),
      closer,
    );
  }
  return byLine;
}

/** Takes bare code, and blanks each bracket that has no partner. */
export function withoutOddBrackets(code: string): string {
  const rewrite = new Rewrite(code);
  for (const { offset, partner } of pairBrackets(linesOf(code, code)).flat())
    if (!partner) rewrite.overwrite(offset, " ");
  return rewrite.apply();
}

type Misfit = (opener: Bracket, closer: Bracket) => number;

/** Pairs by counting, and gives the openers that are left. */
function pair(brackets: Bracket[], opener: string): Bracket[] {
  const open: Bracket[] = [];
  for (const bracket of brackets) {
    bracket.partner = bracket.text === opener ? undefined : open.pop();
    if (bracket.partner) bracket.partner.partner = bracket;
    else if (bracket.text === opener) open.push(bracket);
  }
  return open;
}

function withoutOdd(brackets: Bracket[], opener: string, misfit: Misfit): Bracket[] {
  let kept = brackets;
  for (let count = 0; count < MOST_ODD; count++) {
    countStep();
    const left = pair(kept, opener).at(-1);
    if (!left) break;
    const odd = oddOneFrom(left, kept.slice(kept.indexOf(left) + 1), opener, misfit);
    odd.partner = undefined;
    kept = kept.filter((bracket) => bracket !== odd);
  }
  return kept;
}

/**
 * Counting leaves the outermost opener unclosed, but any inside it may be the one. Without that one, each opener around
 * it takes the closer of the next one in. The best choice leaves the fewest pairs that contradict the indentation.
 */
function oddOneFrom(left: Bracket, inside: Bracket[], opener: string, misfit: Misfit): Bracket {
  let [best, bestGain] = [left, 0];
  const around = [{ bracket: left, gain: 0 }];
  for (const bracket of inside) {
    const outer = around.at(-1);
    if (bracket.text !== opener) around.pop();
    else if (outer && bracket.partner) {
      const gain = outer.gain + misfit(bracket, bracket.partner) - misfit(outer.bracket, bracket.partner);
      around.push({ bracket, gain });
      if (gain > bestGain) [best, bestGain] = [bracket, gain];
    }
  }
  return best;
}

/** How badly a pair fits the indentation, from 0 for one that is laid out as usual. */
function misfitIn(lines: Line[]): Misfit {
  const blocks = new Map<Bracket, Block>();
  return (opener, closer) => {
    const [first, last, next] = [lines[opener.line] as Line, lines[closer.line] as Line, lines[opener.line + 1]];
    const endsLine = ({ offset }: Bracket): boolean => offset === first.end - 1;
    if (first === last) return Number(closer.text === "}" && endsLine(closer) && (next?.indent ?? 0) > first.indent);
    const { margin, end } = getOrCreate(blocks, opener, () => blockOpenedBy(opener, lines));
    const startsLine = !/[^)\]} ]/.test(last.code.slice(0, closer.offset - last.start));
    const ofCloser = startsLine ? 4 * Number(last.indent !== margin) : 2 + Number(endsLine(opener));
    return ofCloser + 8 * Number(closer.line > end);
  };
}

interface Block {
  /** Where its closer should stand. */
  margin: number;
  /** The last line on which its closer may stand. */
  end: number;
}

function blockOpenedBy({ text, line: index }: Bracket, lines: Line[]): Block {
  const at = (line: number): Line => lines[line] as Line;
  if (NAMESPACE.test((lines[at(index).code === "{" ? index - 1 : index] ?? at(index)).code))
    return { margin: at(index).indent, end: lines.length };
  // The last line of a header that was wrapped may stand as far right as the body.
  const body = lines[index + 1]?.indent ?? 0;
  const top = text === "{" ? Math.max(0, index - LONGEST_HEADER) : index;
  let head = index;
  while (head > top && at(head).indent >= body && WRAPPED.test(at(head - 1).code)) head--;
  const margin = at(at(head).indent < body ? head : index).indent;
  const isInside = (line: Line): boolean => line.indent > margin || isLabel(line) || isContinuation(line);
  let end = index + 1;
  for (; end < lines.length && isInside(at(end)); end++) countStep();
  return { margin, end };
}
