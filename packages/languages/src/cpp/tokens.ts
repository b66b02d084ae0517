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

/** Takes bare code. */
export function tokensOf(code: string): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  let [startsLine, tooDeep] = [true, 0];
  for (const { 0: text, index: start } of code.matchAll(TOKEN)) {
    if (")]}".includes(text) && tooDeep === 0) {
      const group = open.pop();
      if (group) group.end = start + 1;
    } else if (text !== "\n") {
      const token = { text, start, end: start + text.length, startsLine, inside: [] };
      (open.at(-1)?.inside ?? top).push(token);
      if ("([{".includes(text) && open.length < MAX_DEPTH) open.push(token);
      else tooDeep += Number("([{".includes(text)) - Number(")]}".includes(text));
    }
    startsLine = text === "\n";
  }
  return top;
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
