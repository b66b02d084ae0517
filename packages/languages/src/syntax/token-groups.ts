import { CLOSERS, withoutOddBrackets } from "./recovery/brackets.ts";

/** A word, a symbol, or a pair of brackets with all that is between them. */
export interface Token {
  /** For brackets, the opening one. */
  text: string;
  start: number;
  end: number;
  /** Whether it is the first on its line. */
  startsLine: boolean;
  inside: Token[];
}

/** Deeper brackets are left as plain symbols, so that walks can recurse. */
const MAX_DEPTH = 100;

/**
 * Takes bare code that stands at `offset`, and a pattern that matches each token and each line break. A bracket that has
 * no partner is left out, or it would hide all that follows it.
 */
export function groupTokens(code: string, pattern: RegExp, offset = 0): Token[] {
  const { tokens, isBalanced } = group(code, pattern, offset);
  return isBalanced ? tokens : group(withoutOddBrackets(code), pattern, offset).tokens;
}

function group(code: string, pattern: RegExp, offset: number): { tokens: Token[]; isBalanced: boolean } {
  const top: Token[] = [];
  const open: Token[] = [];
  let [startsLine, tooDeep, isBalanced] = [true, 0, true];
  for (const { 0: text, index } of code.matchAll(pattern)) {
    const start = offset + index;
    if (")]}".includes(text) && tooDeep === 0) {
      const opener = open.pop();
      if (opener) opener.end = start + 1;
      isBalanced &&= CLOSERS[opener?.text ?? ""] === text;
    } else if (text !== "\n") {
      const token = { text, start, end: start + text.length, startsLine, inside: [] };
      (open.at(-1)?.inside ?? top).push(token);
      if ("([{".includes(text) && open.length < MAX_DEPTH) open.push(token);
      else tooDeep += Number("([{".includes(text)) - Number(")]}".includes(text));
    }
    startsLine = text === "\n";
  }
  return { tokens: top, isBalanced: isBalanced && open.length === 0 };
}
