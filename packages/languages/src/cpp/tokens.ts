import { CLOSERS, withoutOddBrackets } from "../syntax/recovery/brackets.ts";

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

const TOKEN = /\n|[\p{L}_$][\p{L}\p{N}_$]*|\d[\w.']*|::|->|\S/gu;
/** Deeper brackets are left as plain symbols, so that walks can recurse. */
const MAX_DEPTH = 100;

export const isWord = (token: Token | undefined): boolean => /^[\p{L}_$]/u.test(token?.text ?? "");

/** By custom: in capitals, or reserved for the compiler. */
export const isMacroLike = (token: Token | undefined): boolean =>
  /^(_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w*_)$/.test(token?.text ?? "");

/** Takes bare code. A bracket that has no partner is left out, or it would hide all the declarations after it. */
export function tokensOf(code: string): Token[] {
  const { tokens, isBalanced } = group(code);
  return isBalanced ? tokens : group(withoutOddBrackets(code)).tokens;
}

function group(code: string): { tokens: Token[]; isBalanced: boolean } {
  const top: Token[] = [];
  const open: Token[] = [];
  let [startsLine, tooDeep, isBalanced] = [true, 0, true];
  for (const { 0: text, index: start } of code.matchAll(TOKEN)) {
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

export function splitAtCommas(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  let angles = 0;
  for (const token of tokens) {
    angles = Math.max(0, angles + Number(token.text === "<") - Number(token.text === ">"));
    if (token.text === "," && angles === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}
