import { groupTokens, type Token } from "../syntax/token-groups.ts";

export type { Token };

const TOKEN = /\n|[\p{L}_$][\p{L}\p{N}_$]*|\d[\w.']*|::|->|\S/gu;

export const isWord = (token: Token | undefined): boolean => /^[\p{L}_$]/u.test(token?.text ?? "");

/** By custom: in capitals, or reserved for the compiler. */
export const isMacroLike = (token: Token | undefined): boolean =>
  /^(_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w*_)$/.test(token?.text ?? "");

/** Takes bare code. */
export const tokensOf = (code: string): Token[] => groupTokens(code, TOKEN);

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
