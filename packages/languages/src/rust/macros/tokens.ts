// The tokens that a macro is given, and where an expression among them ends.
import { codeOf } from "../../syntax/recovery/code-lines.ts";
import { groupTokens, type Token } from "../../syntax/token-groups.ts";
import { literals } from "../literals.ts";

/** A literal is a run of zeros, with any prefix. */
const TOKEN = /\n|(?:r#)?[\p{L}\p{N}_]+|::|->|=>|\.\.=?|&&|\|\||[-+*/%^&|=!<>]=|\S/gu;

const PREFIX = /^(?:[&*!-]|&&|move|mut|async|unsafe|return|break|\.\.=?)$/;
const INFIX = /^(?:[-+*/%^&|<>]|&&|\|\||[=!<>]=|\.\.=?|as)$/;
const ASSIGNS = /^[-+*/%^&|]?=$/;
const CONTROL = /^(?:if|match|while|for|loop)$/;

export const tokensOf = (text: string, offset: number): Token[] => groupTokens(codeOf(text, literals), TOKEN, offset);

export const isWord = (token: Token | undefined): boolean => /^[\p{L}\p{N}_]/u.test(token?.text ?? "");
export const isGroup = (token: Token | undefined): boolean => /^[([{]$/.test(token?.text ?? "");

/** The index of the first token from `from` on that has one of these texts, or else the length. */
export function indexOf(tokens: Token[], from: number, ...texts: string[]): number {
  let index = from;
  while (index < tokens.length && !texts.includes((tokens[index] as Token).text)) index++;
  return index;
}

/** The index after the expression that starts at `from`. Among tags, an angle bracket is no operator. */
export function endOfExpression(tokens: Token[], from: number, isAmongTags: boolean): number {
  const textAt = (index: number): string => tokens[index]?.text ?? "";
  let [index, end, isClosure] = [from, from, false];
  while (true) {
    while (PREFIX.test(textAt(index))) index++;
    if (textAt(index) === "|" || textAt(index) === "||") {
      index = (textAt(index) === "|" ? indexOf(tokens, index + 1, "|") : index) + 1;
      if (textAt(index) === "->") index = indexOf(tokens, index, "{");
      isClosure = true;
      continue;
    }
    if (CONTROL.test(textAt(index))) index = endOfControl(tokens, index);
    else if (isWord(tokens[index]) || isGroup(tokens[index])) index = endOfChain(tokens, index, isAmongTags);
    else return end;
    end = Math.min(index, tokens.length);
    const isTag = isAmongTags && (/^[<>]$/.test(textAt(index)) || textAt(index) + textAt(index + 1) === "/>");
    if (isTag || !(INFIX.test(textAt(index)) || (isClosure && ASSIGNS.test(textAt(index))))) return end;
    index++;
  }
}

/** The index of the body of an `if`, a `match` or a loop. A pattern may have braces of its own. */
export function bodyOfControl(tokens: Token[], from: number): number {
  const hasPattern = tokens[from]?.text === "for" || tokens[from + 1]?.text === "let";
  return indexOf(tokens, hasPattern ? indexOf(tokens, from, "=", "in", ";") : from, "{", ";");
}

function endOfControl(tokens: Token[], from: number): number {
  let end = bodyOfControl(tokens, from) + 1;
  while (tokens[end]?.text === "else") end = bodyOfControl(tokens, end + 1) + 1;
  return end;
}

/** An operand with its paths, fields, calls and subscripts. */
function endOfChain(tokens: Token[], from: number, isAmongTags: boolean): number {
  let index = from + 1;
  for (let token = tokens[index]; token; token = tokens[index]) {
    const [previous, next] = [tokens[index - 1] as Token, tokens[index + 1]];
    const isArguments = /^[([]$/.test(token.text) && (!isAmongTags || previous.end === token.start);
    const isFields = token.text === "{" && /^\p{Lu}/u.test(previous.text);
    if (token.text === "?" || isFields || (isArguments && previous.text !== "{")) index++;
    else if ((/^(?:\.|::)$/.test(token.text) && isWord(next)) || (token.text === "!" && isGroup(next))) index += 2;
    else if (token.text === "::" && next?.text === "<") index = endOfTypeArguments(tokens, index + 1);
    else break;
  }
  return index;
}

function endOfTypeArguments(tokens: Token[], from: number): number {
  let [index, depth] = [from, 0];
  do {
    const text = tokens[index++]?.text;
    depth += Number(text === "<") - Number(text === ">");
  } while (depth > 0 && index < tokens.length);
  return index;
}
