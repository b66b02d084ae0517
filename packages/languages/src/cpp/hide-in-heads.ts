// A declaration has one type and one name. Any other word in its head is a macro, which the parser is not shown.
import type { Rewrite } from "../syntax/rewrite.ts";
import { isMacroLike, isWord, splitAtCommas, type Token } from "./tokens.ts";

const SPECIFIER =
  /^(static|const|volatile|inline|extern|virtual|explicit|constexpr|consteval|constinit|typedef|friend|mutable|register|restrict|thread_local|_Thread_local|_Noreturn|struct|enum|union|class|typename|override|final|noexcept|throw|try)$/;
export const PRIMITIVE = /^(void|bool|char|short|int|long|float|double|signed|unsigned|auto|_Bool|_Complex)$/;
const ATTRIBUTE = /^(__attribute__|__attribute|__declspec|alignas|_Alignas|__asm__|__extension__)$/;
const NO_TYPE =
  /API|EXPORT|IMPORT|EXTERN|CALL|INLINE|DECL|PUBLIC|STATIC|CONST|ATTR|UNUSED|NORETURN|DEPRECATED|NODISCARD|^(IN|OUT|FAR|OPTIONAL)$/i;
const TYPE_OPERATOR = /^(decltype|typeof|__typeof__|_Atomic)$/;

/** A name with its qualifiers and template arguments, and any brackets after it. */
export interface Word {
  token: Token;
  start: number;
  end: number;
  group?: Token;
  isMacro: boolean;
}

/** The words up to where a declarator ends. The brackets of `(*name)` are a word. */
export function wordsOf(head: Token[], rewrite: Rewrite): Word[] {
  const words: Word[] = [];
  for (let index = 0; index < head.length; index++) {
    const token = head[index] as Token;
    if (/^([=:,]|->|requires)$/.test(token.text) || (token.text === "[" && token.inside[0]?.text !== "[")) break;
    if (isPointerName(token, head[index + 1])) {
      const star = token.inside.findIndex(({ text }) => text === "*");
      for (const part of token.inside.slice(0, star)) if (isMacroLike(part)) rewrite.blank(part);
    } else if (!isWord(token) && token.text !== "~") continue;
    const last = endOfName(head, index);
    const next = head[last + 1];
    const group = next?.text === "(" && !isPointerName(next, head[last + 2]) ? next : undefined;
    const word = {
      token,
      start: token.start,
      end: (group ?? head[last] ?? token).end,
      group,
      isMacro: last === index && isMacroLike(token),
    };
    index = last + Number(group !== undefined);
    if (ATTRIBUTE.test(token.text)) rewrite.blank(word);
    else if (!SPECIFIER.test(token.text) && token.text !== "template") words.push(word);
  }
  return words;
}

const isPointerName = ({ text, inside }: Token, next: Token | undefined): boolean =>
  text === "(" &&
  /^[([]$/.test(next?.text ?? "") &&
  inside.slice(0, 3).some((part) => part.text === "*") &&
  !inside.some((part) => part.text === ",") &&
  inside.at(-1)?.text !== "*";

/** The index of the last token of the name that starts at `start`. */
function endOfName(head: Token[], start: number): number {
  let [index, angles] = [start, 0];
  for (; index < head.length - 1; index++) {
    const [{ text }, next] = [head[index] as Token, head[index + 1] as Token];
    if (text === "operator") {
      const parameters = head.slice(index + 2).findIndex((token) => token.text === "(");
      return index + 1 + Math.max(0, parameters);
    }
    angles += Number(text === "<") - Number(text === ">");
    if (angles <= 0 && !/^(::|~)$/.test(text) && !/^(::|<)$/.test(next.text)) break;
  }
  return index;
}

/** `className` is that of the class whose body it is in. */
export function hideInHead(words: Word[], rewrite: Rewrite, className?: string): void {
  const at = indexOfName(words, className);
  const name = words[at];
  if (!name) return;
  const before = words.slice(0, at);
  const hasNoType =
    name.token.text === className ||
    name.token.text === "~" ||
    /^(\w+)(<.*>)?::~?\1\s*\(/s.test(
      rewrite.source.slice(name.start, name.end).replace(/^(\w+::)+(?=\w+(<.*>)?::)/, ""),
    );
  const types = hasNoType ? [] : typeAmong(before);
  for (const word of before) {
    if (!types.includes(word)) rewrite.blank(word);
    else if (word.isMacro && word.group && !TYPE_OPERATOR.test(word.token.text)) unwrap(word, word.group, rewrite);
  }
  for (const word of words.slice(at + 1)) if (word.isMacro) rewrite.blank(word);
  for (const parameter of splitAtCommas(name.group?.inside ?? [])) {
    const own = wordsOf(parameter, rewrite);
    if (own.length > 2 && own.some(({ isMacro }) => isMacro)) hideInHead(own, rewrite);
  }
}

function indexOfName(words: Word[], className: string | undefined): number {
  const isPlain = ({ isMacro, token }: Word): boolean =>
    !isMacro && !PRIMITIVE.test(token.text) && !TYPE_OPERATOR.test(token.text);
  const called = words.findIndex((word) => word.group && (isPlain(word) || word.token.text === className));
  if (called >= 0) return called;
  const plain = words.findLastIndex(isPlain);
  const hasType = words
    .slice(0, Math.max(0, plain))
    .some(({ isMacro, token, group }) => !isMacro || (!group && !NO_TYPE.test(token.text)));
  if (hasType || plain === words.length - 1) return plain;
  const capitals = words.findIndex(
    (word, index) => index > Math.max(0, plain) && word.group && !NO_TYPE.test(word.token.text),
  );
  return capitals >= 0 ? capitals : words.length - 1;
}

function typeAmong(words: Word[]): Word[] {
  const primitives = words.filter(({ token }) => PRIMITIVE.test(token.text) || /^__int\d+$/.test(token.text));
  if (primitives.length > 0) return primitives;
  const type =
    words.findLast(({ isMacro, token }) => !isMacro && !/inline|unused/.test(token.text)) ??
    words.findLast(({ token, group }) => !group && !NO_TYPE.test(token.text) && !/^__[a-z]+$/.test(token.text)) ??
    words.findLast(({ group }) => group) ??
    words.at(-1);
  return type ? [type] : [];
}

/** In `PUBLIC(int) f()`, the macro is given the type. In `LIST_ENTRY(item) link`, it makes one. */
function unwrap({ start, token }: Word, group: Token, rewrite: Rewrite): void {
  if (!NO_TYPE.test(token.text) || splitAtCommas(group.inside).length > 1) return rewrite.blank(group);
  rewrite.blank({ start, end: group.start + 1 });
  rewrite.blank({ start: group.end - 1, end: group.end });
}
