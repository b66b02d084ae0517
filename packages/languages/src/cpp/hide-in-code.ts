// Macros among statements.
import type { Rewrite } from "../syntax/rewrite.ts";
import { PRIMITIVE } from "./hide-in-heads.ts";
import { isMacroLike, isWord, splitAtCommas, type Token } from "./tokens.ts";

const STATEMENT_WORD =
  /^(if|for|while|switch|catch|return|sizeof|alignof|_Alignof|decltype|typeof|__typeof__|else|do|case|new|noexcept|__try|__except|__finally|constexpr|operator|asm|__asm__|volatile|__volatile__|__attribute__|offsetof|_Generic)$/;
const MAX_TYPE_TOKENS = 16;
const TYPE_NAME = /^(?:const )?(?!(?:return|else|do|throw|new|delete|co_\w+|void|int)$)\w+(?: :: \w+)*(?: <.*>)?$/;
/** A bracket stands for its pair and all between them. A prototype's parameters would not end with one. */
const ONLY_CALLS = /^[\w: ,(]* \($/;
const TAG = /^(struct|union|enum)$/;
const OF_DECLARATIONS = /^(const|static|auto)$/;

export function hideInCode(tokens: Token[], isBlock: boolean, rewrite: Rewrite): void {
  let statementStart = isBlock ? 0 : -1;
  for (const [index, token] of tokens.entries()) {
    const [previous, group] = [tokens[index - 1], tokens[index + 1]?.text === "(" ? tokens[index + 1] : undefined];
    const isName = isWord(token) && !STATEMENT_WORD.test(token.text) && !PRIMITIVE.test(token.text);
    const isCall = isName && (!isWord(previous) || STATEMENT_WORD.test(previous?.text ?? ""));
    if (isCall && group) hideTypeArguments(group, rewrite);
    if (isName && group && statementStart >= 0 && isConstruction(tokens, statementStart, index)) {
      rewrite.overwrite(group.start, "{");
      rewrite.overwrite(group.end - 1, "}");
    }
    const after = index + (group ? 2 : 1);
    const { end } = group ?? token;
    if (index === statementStart && isMacroLike(token) && OF_DECLARATIONS.test(tokens[index + 1]?.text ?? "")) {
      rewrite.blank(token);
    } else if (
      isName &&
      index === statementStart &&
      lacksSemicolon(token, group, tokens[after]) &&
      /\s/.test(rewrite.source[end] ?? "")
    ) {
      rewrite.overwrite(end, ";");
      statementStart = after;
    }
    hideInCode(
      token.inside,
      token.text === "{" && (index === statementStart || /^(\(|\[|else|do|try)$/.test(previous?.text ?? "")),
      rewrite,
    );
    if (isBlock && /^[;{:]$/.test(token.text)) statementStart = index + 1;
  }
}

/** `Table table(defaults());` reads as a prototype, unless it is written with braces. `at` is the variable's index. */
function isConstruction(tokens: Token[], start: number, at: number): boolean {
  if (at === start || at - start > MAX_TYPE_TOKENS || tokens[at + 2]?.text !== ";") return false;
  const spelled = (part: Token[] = []): string => part.map(({ text }) => text).join(" ");
  return TYPE_NAME.test(spelled(tokens.slice(start, at))) && ONLY_CALLS.test(spelled(tokens[at + 1]?.inside));
}

/** A macro may be a loop's head, or a whole statement. */
function lacksSemicolon(name: Token, group: Token | undefined, next: Token | undefined): boolean {
  if (next?.text === "{") return group !== undefined || (isMacroLike(name) && next.start > name.end);
  return isMacroLike(name) && (!next || (next.startsLine && isWord(next)));
}

/** A macro may be given a type or an operator, as in `va_arg(list, char *)`. */
function hideTypeArguments(group: Token, rewrite: Rewrite): void {
  for (const argument of splitAtCommas(group.inside)) {
    const [first, last] = [argument[0], argument.at(-1)];
    if (!first || !last || argument.some(({ text }) => /^[({]$/.test(text))) continue;
    const isType = PRIMITIVE.test(last.text) || last.text === "*" || TAG.test(argument.at(-2)?.text ?? "");
    if (isType || argument.every(({ text }) => /^[=!<>+-]$/.test(text)))
      rewrite.overwrite(first.start, "0".padEnd(last.end - first.start));
  }
}
