// Valid syntax that tree-sitter's grammars reject or misread, and the nearest form of the same length that they know.
// A rule may meet code that has no gap, and must then leave its meaning alone.
import type { GrammarGaps } from "../syntax/grammar.ts";
import type { Span } from "../syntax/node.ts";
import { Rewrite } from "../syntax/rewrite.ts";
import { after, endsOperand, firstToken, inside, type Token } from "./tokens.ts";

type Rule = (token: Token, rewrite: Rewrite) => void;
/** Each rule, after the tokens that it starts from. */
type Rules = [tokens: string, rule: Rule][];

/** Keeps a search along the tokens from making the whole pass quadratic. */
const MAX_LOOK_AHEAD = 100;

function oneOf(texts: string): (token: Token | undefined) => boolean {
  const set = new Set(texts.split(" "));
  return (token) => token !== undefined && set.has(token.text);
}

const isInfix = oneOf("in of instanceof as satisfies extends implements");
const isModifier = oneOf("public protected private static abstract override readonly declare accessor");
const isBeforeType = oneOf(": | & => is asserts typeof keyof unique readonly");
const isAfterName = oneOf(": ? ! ( ) < = , . ; ] }");
const isStatementEdge = oneOf("; { }");
const isReserved = oneOf(
  "type await break case catch class const continue debugger delete do else enum export extends false finally for " +
    "function if import in instanceof let new null return static super switch this throw true try typeof var void " +
    "while with yield",
);

// The narrower types keep a failed check from ruling out every token.
const is = <Text extends string>(token: Token | undefined, text: Text): token is Token & { text: Text } =>
  token?.text === text;
const isName = (token: Token | undefined): token is Token & { kind: "word" } =>
  token?.kind === "word" && !isInfix(token);

/** The first wanted token among those that follow at the same depth. */
function seek(from: Token, isWanted: (token: Token) => boolean): Token | undefined {
  let token = after(from);
  for (let count = 0; token && count < MAX_LOOK_AHEAD; count++, token = after(token)) if (isWanted(token)) return token;
  return undefined;
}

/** Writes the semicolon that a line break implies before a token: over its indentation, or else over the break. */
function separate(token: Token, rewrite: Rewrite): void {
  const isIndented = /[ \t]/.test(rewrite.source.charAt(token.start - 1));
  const place = isIndented ? token.start - 1 : (token.previous?.end ?? 0);
  if (/\s/.test(rewrite.source.charAt(place))) rewrite.overwrite(place, ";");
}

/** `interface Box<in out T>` */
const variance: Rule = ({ next }, rewrite) => {
  const list = isName(next) ? next.next : next;
  if (!is(list, "<")) return;
  for (const token of inside(list)) if (/^(?:in|out)$/.test(token.text) && isName(token.next)) rewrite.blank(token);
};

/** `<T>(value: T): T` at the start of a line, which is read as type arguments of the type above. */
const genericSignature: Rule = (token, rewrite) => {
  const parameters = token.closer?.next;
  if (!token.startsLine || !is(parameters, "(") || !is(after(parameters), ":")) return;
  let last = token.previous;
  while (last?.kind === "word" && is(last.previous, ".")) last = last.previous.previous;
  // A word with no type's mark before it is the name of the method or function that has these type parameters.
  if (last?.kind === "word" ? isBeforeType(last.previous) : endsOperand(last)) separate(token, rewrite);
};

/** A line that starts with `in` is joined to the one above, even in `in: string`. */
const memberNamedLikeOperator: Rule = (token, rewrite) => {
  const { next } = token;
  const isMethod = is(next, "<") || (is(next, "(") && is(after(next), ":") && !after(next)?.startsLine);
  if (token.startsLine && (isMethod || is(next, ":") || is(next, "?"))) rewrite.rename(token);
};

/** `abstract: boolean`, `using(resource)` */
const keywordAsName: Rule = (token, rewrite) => {
  if (isAfterName(token.next)) rewrite.rename(token);
};

/** `[symbol: string]` as a tuple, `string.Format`, `(any) => void` */
const typeKeywordAsName: Rule = (token, rewrite) => {
  const { previous, next } = token;
  const isLabel = is(next, ":") || (is(next, "?") && is(next.next, ":"));
  const isParameter =
    is(previous, "(") && is(next, ")") && is(next.next, "=>") && !is(previous.previous?.previous, ")");
  if (is(next, ".") || isParameter || (isLabel && /^(?:\[|,|\.\.\.)$/.test(previous?.text ?? "")))
    rewrite.rename(token);
};

/** The grammars know modifiers in some orders only, and a generator only after a semicolon. */
const classMembers: Rule = (keyword, rewrite) => {
  if (isAfterName(keyword.next) && !is(keyword.next, "<")) return;
  const body = seek(keyword, (token) => isStatementEdge(token) || is(token, "class"));
  for (const token of is(body, "{") ? inside(body) : []) {
    const { previous, next } = token;
    if (is(token, "*") && token.startsLine && startsMethod(next) && !isStatementEdge(previous)) {
      if (endsOperand(previous) && !isModifier(previous)) separate(token, rewrite);
    } else if (next && !next.startsLine && !isAfterName(next) && !isInfix(next) && !is(previous, ".")) {
      const isOutOfOrder =
        !token.startsLine &&
        (token.text === "declare" ? isModifier(previous) : token.text === "override" && is(previous, "abstract"));
      const isStaticIndex = /^(?:static|readonly)$/.test(token.text) && startsIndexSignature(next);
      const isAccessor = token.text === "accessor" && (next.kind !== "mark" || is(next, "["));
      if (isOutOfOrder || isStaticIndex || isAccessor) rewrite.blank(token);
    }
  }
};

function startsMethod(name: Token | undefined): boolean {
  const list = after(name);
  const rest = after(is(list, "<") ? after(list) : list);
  return is(rest, "{") || (is(rest, ":") && !rest.startsLine);
}

function startsIndexSignature(token: Token): boolean {
  const bracket = token.text === "readonly" ? token.next : token;
  return is(bracket, "[") && is(bracket.next?.next, ":");
}

/** `{ [K in Keys]? : T }` */
const spacedOptionalMark: Rule = (token, rewrite) => {
  const { previous, next } = token;
  if (is(previous, "]") && is(next, ":") && next.start > token.end) rewrite.blank(token);
};

/** `keyof readonly T[]` */
const readonlyOperand: Rule = (token, rewrite) => {
  if (is(token.previous, "keyof") && isName(token.next)) rewrite.blank(token);
};

/** In the function type `({ name }: T) => U`, a line break before the brace is taken to end a type's member. */
const patternInFunctionType: Rule = ({ startsLine, previous: name, next }, rewrite) => {
  if (!startsLine || !is(next, ":") || !isName(name) || !/^[{,]$/.test(name.previous?.text ?? "")) return;
  if (/\s/.test(rewrite.source.charAt(name.end))) rewrite.overwrite(name.end, ",");
};

/** `export default abstract class {}` */
const namelessAbstractClass: Rule = (token, rewrite) => {
  if (is(token.previous, "default") && is(token.next, "class") && !isName(token.next.next)) rewrite.blank(token);
};

/** `await using file: File = open()`. The plainest form is read, but as an assignment, which declares nothing. */
const usingDeclaration: Rule = (token, rewrite) => {
  const { previous, next } = token;
  if (!isName(next) || next.startsLine || !/^(?:=|:|of)$/.test(next.next?.text ?? "")) return;
  const first = is(previous, "await") ? previous : token;
  rewrite.overwrite(first.start, "const");
  if (first !== token) rewrite.blank(token);
};

/** `import("a").B` is known as a whole type, but not as part of one: `import("a").B<C>`, `keyof import("a").B`. */
const importType: Rule = (token, rewrite) => {
  const list = token.next;
  if (!is(list, "(") || !list.closer || list.next?.kind !== "string" || is(token.previous, ".")) return;
  let last = list.closer;
  while (is(last.next, ".") && last.next.next?.kind === "word") last = last.next.next;
  const isType = is(token.previous, "typeof") || is(last.next, "<") || last !== list.closer;
  if (isType && !/^(?:then|catch|finally)$/.test(last.text)) rewrite.hide({ start: token.start, end: last.end });
};

/** `import defer * as a`, `import source a from`, `import.defer("a")` */
const importPhase: Rule = (token, rewrite) => {
  const { previous, next } = token;
  if (is(previous, ".") && is(previous.previous, "import")) rewrite.blank({ start: previous.start, end: token.end });
  else if (is(previous, "import") && (is(next, "*") || (isName(next) && is(next.next, "from")))) rewrite.blank(token);
};

/** `export * from "a" with { type: "json" }` */
const importAttributes: Rule = ({ start, previous, next }, rewrite) => {
  const followsModule = previous?.kind === "string" && /^(?:from|import)$/.test(previous.previous?.text ?? "");
  if (followsModule && is(next, "{") && next.closer) rewrite.blank({ start, end: next.closer.end });
};

/** `export { type }`, `import { null as none }` */
const keywordsInSpecifiers: Rule = ({ next }, rewrite) => {
  const list = is(next, "type") ? next.next : next;
  for (const token of is(list, "{") ? inside(list) : []) {
    const endsSpecifier = (last: Token | undefined): boolean => /^[,}]$/.test(last?.next?.text ?? "");
    const isAliased = is(token.next, "as") && endsSpecifier(token.next.next) && !endsSpecifier(token.next);
    if (isReserved(token) && (endsSpecifier(token) || isAliased)) rewrite.rename(token);
  }
};

/** `export type * from "a"` */
const typeWildcard: Rule = ({ next }, rewrite) => {
  if (is(next, "type") && is(next.next, "*")) rewrite.blank(next);
};

/** `export import a = require("a")` */
const exportedRequire: Rule = ({ next: keyword }, rewrite) => {
  if (!is(keyword, "import")) return;
  const last = is(keyword.next, "type") && isName(keyword.next.next) ? keyword.next : keyword;
  const value = last.next?.next?.next;
  if (!is(value, "require") || !is(value.next, "(")) return;
  rewrite.overwrite(keyword.start, "const ");
  if (last !== keyword) rewrite.blank(last);
};

/** `global { … }` inside `declare module` */
const nestedGlobal: Rule = (token, rewrite) => {
  const { previous, next } = token;
  const startsStatement = isStatementEdge(previous) || (token.startsLine && previous?.kind === "string");
  if (startsStatement && is(next, "{") && !next.startsLine) rewrite.blank(token);
};

/** ``styled.div<Props>`top: ${top}` `` becomes a call whose arguments are the substitutions. */
const genericTag: Rule = ({ start, previous, closer, next }, rewrite) => {
  const template = closer?.next;
  if (!is(template, "`") || !template.closer || previous?.end !== start || is(next, "/")) return;
  if (previous.kind === "word" ? !endsOperand(previous) : previous.text !== ")") return;
  rewrite.overwrite(template.start, "(");
  for (const text of textsOf(template)) rewrite.blank(text);
  for (const substitution of inside(template)) {
    rewrite.blank(substitution);
    if (substitution.closer) rewrite.overwrite(substitution.closer.start, ",");
  }
  rewrite.overwrite(template.closer.start, ")");
};

/** A template literal type may not have an escape. */
const escapeInTemplate: Rule = (template, rewrite) => {
  for (const text of textsOf(template)) {
    if (rewrite.source.slice(text.start, text.end).includes("\\")) rewrite.blank(text);
  }
};

/** The text of a template around its substitutions. */
function textsOf(template: Token): Span[] {
  const ends = template.closer ? [...inside(template), template.closer] : [];
  return ends.map(({ previous = template, start }) => ({ start: previous.end, end: start }));
}

/** `export default function (): T;` gets an empty body, if a line break leaves room for one. */
const namelessSignature: Rule = (token, rewrite) => {
  const list = is(token.next, "<") ? after(token.next) : token.next;
  if (!is(token.previous, "default") || !is(list, "(") || !is(after(list), ":")) return;
  const end = seek(list, (next) => next.text === ";" || (is(next, "{") && endsType(next.previous)));
  const isOverload = is(end?.next?.next, "default");
  if (is(end, ";") && !isOverload && /\s/.test(rewrite.source.charAt(end.end))) rewrite.overwrite(end.start, "{}");
};

const endsType = (token: Token | undefined): boolean =>
  is(token, "void") || (endsOperand(token) && !isBeforeType(token));

/** `<a href="?a&b">`: in JSX, an ampersand must start an entity for the grammars. */
const ampersandInAttribute: Rule = ({ previous, start, end, next }, rewrite) => {
  if (next?.kind !== "string" || previous?.end !== start || next.start !== end || !next.text.includes("&")) return;
  rewrite.overwrite(next.start, next.text.replaceAll("&", " "));
};

/** `<b>R&D</b>`. Only text can run into a closing tag. */
const ampersandInText: Rule = (token, rewrite) => {
  const stop = seek(token, ({ text }) => /^(?:[<>=)\]}]|=>)$/.test(text));
  if (is(stop, "<") && is(stop.next, "/")) rewrite.blank(token);
};

const JAVASCRIPT_RULES: Rules = [
  ["class", classMembers],
  ["using accessor", keywordAsName],
  ["defer source", importPhase],
  ["with assert", importAttributes],
  ["import export", keywordsInSpecifiers],
  ["=", ampersandInAttribute],
  ["&", ampersandInText],
];

const TYPESCRIPT_RULES: Rules = [
  ...JAVASCRIPT_RULES,
  ["class interface type", variance],
  ["<", genericSignature],
  ["<", genericTag],
  ["in instanceof", memberNamedLikeOperator],
  ["abstract", keywordAsName],
  ["abstract", namelessAbstractClass],
  ["any unknown never object string number boolean symbol", typeKeywordAsName],
  ["using", usingDeclaration],
  ["import", importType],
  ["export", typeWildcard],
  ["export", exportedRequire],
  ["global", nestedGlobal],
  ["?", spacedOptionalMark],
  ["readonly", readonlyOperand],
  ["}", patternInFunctionType],
  ["function", namelessSignature],
  ["`", escapeInTemplate],
];

/** Variance, generic signatures, import types, generic tags and `using`. A match in a comment only costs time. */
const TYPESCRIPT_SIGNS: readonly RegExp[] = [
  /[<,]\s*(?:in|out) [A-Z]\w*[,> ]/,
  /\n[ \t]*<[A-Z][^\n]{0,200}>\(/,
  /import\(["'][^\n"']{0,200}["']\)(?:\.(?!then|catch)|>)/,
  /[\w)]<[^\n`/]{1,100}>`/,
  /\busing [\w$]+ ?[=:]/,
];

function rewriter(rules: Rules): GrammarGaps["rewrite"] {
  const rulesByToken = new Map<string, Rule[]>();
  for (const [texts, rule] of rules) {
    for (const text of texts.split(" ")) rulesByToken.set(text, [...(rulesByToken.get(text) ?? []), rule]);
  }
  return (source) => {
    const rewrite = new Rewrite(source);
    for (let token = firstToken(source); token; token = token.next) {
      const found = rulesByToken.get(token.text);
      if (found) for (const rule of found) rule(token, rewrite);
      // The grammar takes the start of `in_use` or `in2` for the operator too.
      else if (token.startsLine && /^in(?:stanceof)?[\d_$]/.test(token.text)) rewrite.rename(token);
    }
    return rewrite;
  };
}

export const javascriptGaps: GrammarGaps = { areLikely: () => false, rewrite: rewriter(JAVASCRIPT_RULES) };

export const typescriptGaps: GrammarGaps = {
  areLikely: (source) => TYPESCRIPT_SIGNS.some((sign) => sign.test(source)),
  rewrite: rewriter(TYPESCRIPT_RULES),
};
