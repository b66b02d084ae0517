// Just enough of a lexer to tell code from strings and comments, and to pair brackets, in one pass without a tree.

export interface Token {
  readonly kind: "word" | "string" | "regex" | "mark";
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly startsLine: boolean;
  readonly previous: Token | undefined;
  next: Token | undefined;
  /** What closes it, if it opens a bracket, a template or a template's `${`. For `<` this is a guess. */
  closer: Token | undefined;
}

// Each pattern accepts an unclosed form too. One that could fail would read the same text again and again.
const GAP = /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const WORD = /[\w$#\u00aa-\u1fff\u2070-\u2fff\u3001-\ufefe\uff00-\uffff]+/y;
const STRING = /"(?:[^"\\\n]+|\\\r?[\s\S])*"?|'(?:[^'\\\n]+|\\\r?[\s\S])*'?/y;
const REGEX = /\/(?:[^/\\[\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?/y;
const MARK = /=>|\.\.\.|\$\{|[\s\S]/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[\s\S]?|\$(?!\{))*/y;

const BEFORE_OPERAND = /^(?:return|typeof|case|default|in|of|instanceof|new|void|delete|throw|yield|await|do|else)$/;
const CLOSERS: ReadonlyMap<string, string> = new Map(
  Object.entries({ "(": ")", "[": "]", "{": "}", "<": ">", "${": "}", "`": "`" }),
);

/** Whether an expression or a type can end here. */
export function endsOperand(token: Token | undefined): boolean {
  if (token?.kind === "word") return token.previous?.text === "." || !BEFORE_OPERAND.test(token.text);
  return token !== undefined && (token.kind !== "mark" || ")]}>`".includes(token.text));
}

/** The token after this one and all that it encloses. */
export const after = (token: Token | undefined): Token | undefined => (token?.closer ?? token)?.next;

/** The tokens directly inside a pair of brackets; an inner pair is given by its opener. */
export function inside(opener: Token | undefined): Token[] {
  const tokens: Token[] = [];
  if (!opener?.closer) return tokens;
  for (let token = opener.next; token && token !== opener.closer; token = after(token)) tokens.push(token);
  return tokens;
}

/** The first token of a source, which leads to the rest. Comments and the text of templates have none. */
export function firstToken(source: string): Token | undefined {
  const open: Token[] = [];
  let first: Token | undefined;
  let previous: Token | undefined;
  let position = 0;
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = position;
    const isFound = pattern.test(source);
    if (isFound) position = pattern.lastIndex;
    return isFound;
  };
  const takeToken = (): Token["kind"] => {
    const character = source[position];
    if (character === "/" && allowsRegex(previous) && take(REGEX)) return "regex";
    if ((character === '"' || character === "'") && !isApostrophe(previous, position) && take(STRING)) return "string";
    if (open.at(-1)?.text !== "`" && take(WORD)) return "word";
    take(MARK);
    return "mark";
  };

  let lineEnd = -1;
  while (true) {
    if (open.at(-1)?.text === "`") take(TEMPLATE_TEXT);
    else while (take(GAP));
    if (position >= source.length) return first;
    const start = position;
    const startsLine = start > lineEnd;
    const kind = takeToken();
    if (position > lineEnd) {
      const newline = source.indexOf("\n", position);
      lineEnd = newline < 0 ? source.length : newline;
    }
    const text = source.slice(start, position);
    const token: Token = { kind, text, start, end: position, startsLine, previous, next: undefined, closer: undefined };
    if (previous) previous.next = token;
    first ??= token;
    previous = token;
    if (kind === "mark") pair(token, open);
  }
}

/** `</` closes a JSX element, and `a! / b` divides. */
const allowsRegex = (previous: Token | undefined): boolean =>
  previous?.text !== "<" && !endsOperand(previous?.text === "!" && !previous.startsLine ? previous.previous : previous);

/** As in the JSX text `don't`. Minified code has `from"a"`. */
const isApostrophe = (previous: Token | undefined, position: number): boolean =>
  previous?.kind === "word" &&
  previous.end === position &&
  endsOperand(previous) &&
  !/^(?:from|import|as|extends|module|get|set|static|async)$/.test(previous.text);

function pair(token: Token, open: Token[]): void {
  const { text } = token;
  // These show that a `<` was a comparison.
  if (")]};".includes(text)) while (open.at(-1)?.text === "<") open.pop();
  const opener = open.at(-1);
  if (opener && CLOSERS.get(opener.text) === text) {
    opener.closer = token;
    open.pop();
  } else if (CLOSERS.has(text)) open.push(token);
}
