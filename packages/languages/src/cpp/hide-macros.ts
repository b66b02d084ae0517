// No macro is expanded, since its header may be in no indexed file. Those that break the grammar are known by their place.
import { withoutDirectives } from "../syntax/conditionals.ts";
import { bareCode, Rewrite } from "../syntax/rewrite.ts";
import { hideInCode } from "./hide-in-code.ts";
import { hideInHead, type Word, wordsOf } from "./hide-in-heads.ts";
import { isMacroLike, isWord, type Token, tokensOf } from "./tokens.ts";

export const COMMENTS_AND_LITERALS =
  /(\/\/(?:\\\n|.)*|\/\*[\s\S]*?(?:\*\/|$))|\b(?:u8|[uUL])?R"([^\s()]{0,16})\([\s\S]*?(?:\)\2"|$)|"(?:[^"\\\n]|\\[\s\S])*"|(?<!\b\d\w*)'(?:[^'\\\n]|\\.)+'/g;

/** The grammar rejects `{}` as a parameter's default. */
const EMPTY_DEFAULT = /\{\}(?<== ?\{\})(?= ?[,)])/g;
const ACCESS = /^(public|protected|private|signals|slots|Q_SIGNALS|Q_SLOTS)$/;

export function hideMacros(source: string): string {
  const text = withoutDirectives(source, COMMENTS_AND_LITERALS);
  const rewrite = new Rewrite(text);
  const code = bareCode(text, COMMENTS_AND_LITERALS);
  hideInDeclarations(tokensOf(code), rewrite);
  for (const { index } of code.matchAll(EMPTY_DEFAULT)) rewrite.overwrite(index, "0 ");
  return rewrite.apply();
}

function hideInDeclarations(tokens: Token[], rewrite: Rewrite, className?: string): void {
  let head: Token[] = [];
  for (const token of tokens) {
    if (token.startsLine && head.length > 0 && followsRemains(token, head, rewrite)) head = [];
    const isLabel = token.text === ":" && ACCESS.test(head.at(-1)?.text ?? "");
    if (isLabel) rewrite.blank({ start: head[0]?.start ?? token.start, end: token.end });
    else if (token.text === ";" || token.text === "{") hideInDeclaration(head, token, rewrite, className);
    else {
      head.push(token);
      continue;
    }
    head = [];
  }
  if (isMacroLike(head[0])) rewrite.blank({ start: head[0]?.start ?? 0, end: head.at(-1)?.end ?? 0 });
}

/** Whether a macro starts a new declaration, below one that was left unfinished. Another macro may be whole as it is. */
function followsRemains(token: Token, head: Token[], { source }: Rewrite): boolean {
  if (!isMacroLike(token) || !source.slice(head.at(-1)?.end, token.start).includes("\n\n")) return false;
  return !head.some(isMacroLike) || /\([^)]*$/.test(source.slice(head[0]?.start, head.at(-1)?.end));
}

function hideInDeclaration(whole: Token[], end: Token, rewrite: Rewrite, className?: string): void {
  const keyword = whole.findIndex(
    ({ text }, index) =>
      /^(namespace|using|template|typedef|static_assert)$/.test(text) ||
      (text === "extern" && whole[index + 1]?.text === '"'),
  );
  if (keyword > 0 && isMacroLike(whole[0]))
    rewrite.blank({ start: whole[0]?.start ?? 0, end: whole[keyword]?.start ?? 0 });
  const head = whole.slice(Math.max(0, keyword));
  const hasBody = end.text === "{";
  if (head[0]?.text === "namespace" || (head[0]?.text === "extern" && head.length === 2 && hasBody)) {
    for (const word of wordsOf(head, rewrite).slice(2)) if (word.isMacro) rewrite.blank(word);
    return hideInDeclarations(end.inside, rewrite);
  }
  if (/^(using|static_assert|_Static_assert)$/.test(head[0]?.text ?? "")) return;
  // An explicit instantiation declares nothing new, and the grammar knows it for functions only.
  if (head[0]?.text === "template" && /^(class|struct)$/.test(head[1]?.text ?? ""))
    return rewrite.blank({ start: whole[0]?.start ?? 0, end: end.end });
  hideBesideBrackets(head, rewrite);
  const words = wordsOf(head, rewrite);
  const tag = tagOf(head, words, hasBody);
  if (tag) {
    const name = hideInTypeHead(words, tag, rewrite);
    if (tag.text === "enum") hideInList(end.inside, rewrite);
    else hideInDeclarations(end.inside, rewrite, name);
    return;
  }
  const last = words.at(-1);
  if (words.length === 1 && last?.isMacro && last.group && holdsHead(last.group)) {
    rewrite.blank({ start: last.start, end: last.group.start + 1 });
    rewrite.blank({ start: last.end - 1, end: last.end });
    return hideInDeclaration(last.group.inside, end, rewrite, className);
  }
  if (last && last.token.text !== className && words.every(({ isMacro, group }) => isMacro && group)) {
    rewrite.blank({ start: head[0]?.start ?? last.start, end: hasBody ? last.start : end.end });
    // A macro that takes a body, as a test does, defines a function.
    if (hasBody) rewrite.overwrite(last.start, `T ${"_".repeat(Math.max(1, last.end - last.start - 4))}()`);
  } else hideInHead(words, rewrite, className);
  if (head.at(-1)?.text === "=") hideInList(end.inside, rewrite);
  hideInCode(end.inside, head.at(-1)?.text !== "=", rewrite);
}

/** As in `UNUSED(static int count(void)) { … }`. */
const holdsHead = ({ inside }: Token): boolean =>
  inside.length > 2 &&
  inside.at(-1)?.text === "(" &&
  inside.slice(0, -1).every((token) => isWord(token) || token.text === "*");

/** The keyword of a type that this head defines, or forward-declares. */
function tagOf(head: Token[], words: Word[], hasBody: boolean): Token | undefined {
  const from = words[0] ? head.findLastIndex(({ text, start }) => text === ">" && start < (words[0]?.start ?? 0)) : -1;
  const colon = head.findIndex(({ text }) => text === ":");
  const own = head.slice(from + 1, colon < 0 ? undefined : colon);
  const tag = own.find(({ text }) => /^(class|struct|union|enum)$/.test(text));
  const after = words.filter(({ start }) => start > (tag?.start ?? 0));
  if (!tag || own.some(({ text }) => text === "=") || after.some(({ group, isMacro }) => group && !isMacro))
    return undefined;
  if (hasBody) return after.filter(({ isMacro }) => !isMacro).length < 2 && !after.at(-1)?.group ? tag : undefined;
  return tag.text === "class" && after.length === 2 && after[0]?.isMacro ? tag : undefined;
}

/** Gives the type's name. */
function hideInTypeHead(words: Word[], tag: Token, rewrite: Rewrite): string | undefined {
  const after = words.filter(({ start }) => start > tag.start);
  const name = after.findLast(({ isMacro }) => !isMacro) ?? after.at(-1);
  for (const word of words) if (word !== name) rewrite.blank(word);
  return name && /(\w+)(<.*>)?$/s.exec(rewrite.source.slice(name.start, name.end))?.[1];
}

/** In an enum or an initialiser, a macro that no comma follows stands for entries. */
function hideInList(tokens: Token[], rewrite: Rewrite): void {
  for (const [index, token] of tokens.entries()) {
    const group = tokens[index + 1]?.text === "(" ? tokens[index + 1] : undefined;
    const next = tokens[index + (group ? 2 : 1)];
    const standsAlone = token.startsLine && (next ? next.startsLine && isWord(next) : group !== undefined);
    if (isMacroLike(token) && standsAlone) rewrite.blank({ start: token.start, end: (group ?? token).end });
  }
}

/** `template <class T, ENABLE_IF(…)>` has a macro for a parameter, and `int all[2] GUARDED(lock)` one for an attribute. */
function hideBesideBrackets(head: Token[], rewrite: Rewrite): void {
  let angles = 0;
  for (const [index, token] of head.entries()) {
    const [previous, next] = [head[index - 1]?.text, head[index + 1]];
    if (token.text === "=" && angles === 0) return;
    angles += Number(token.text === "<") - Number(token.text === ">");
    if (!isMacroLike(token)) continue;
    const end = next?.text === "(" ? next.end : token.end;
    if (previous === "[" && head[index - 1]?.inside[0]?.text !== "[") rewrite.blank({ start: token.start, end });
    else if (head[0]?.text === "template" && angles === 1 && end > token.end && /^[<,]$/.test(previous ?? "")) {
      rewrite.overwrite(token.start, "int".padEnd(end - token.start));
    }
  }
}
