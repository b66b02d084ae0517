// Which strings of an expression may be its value, as opposed to the name by which that is looked up.
import type { Suspicion } from "../key-names.ts";
import type { Piece } from "./lexer.ts";
import { closes, opens, type Token, type Tokens } from "./tokens.ts";

export interface Candidate {
  string: Piece;
  suspicion: Suspicion;
}

/** What the strings in one pair of brackets are taken for. */
interface Frame {
  first: Suspicion | undefined;
  rest: Suspicion | undefined;
  commas: number;
}

/** Reading stops after this many tokens with no string, so that no text is read over and over. */
const MOST_TOKENS = 40;
/** Calls that give their first argument back in another form, or in place of nothing. */
const WRAPPER =
  /^(?:byte|bytes|bytearray|str|string|from|new|of|some|ok|text|_t|field|secret\w*|securestring|\w*(?:en|de)code\w*|atob|btoa|getbytes|from\w*string|from_?(?:static|str|hex)|dedent|unwrap_or(?:_else)?|or_?else|or|\w*hash\w*|make_password|bcrypt|md5|sha\d+|ptr|to_?ptr)$/i;
/** Calls that take a name, and then a default. */
const LOOK_UP =
  /env|^(?:get|fetch|pop|setdefault|config|setting)$|^get_?(?:property|string|value|or_?(?:default|else))$/i;
const LIST = /^(?:list|array|set|vec|aslist|(?:mutable)?(?:list|array|set)of)$/i;
/** Their arguments make edges, so they must stay. */
const IMPORT = /^(?:require\w*|import\w*|include\w*|TypeVar|NewType|cast)$/;
const COMPARISON = /^(?:[!=]==?|in)$/;
const CONTINUES = /^(?:[-+.?:=(]|\|\||\?\?|\?[:.]|&&|=>|:=|or)$/;
const STARTS_BODY = /^(?:function|lambda|fn|func|fun|class|do|then|=>|->|&&|and|<)$/;

/**
 * The strings of the expression that starts at a token. `isPlural` says that every item of a list or a map is a secret.
 * Under a key such as `password`, a list or a map is more likely a field's rules.
 */
export function valuesAt(tokens: Tokens, from: number, suspicion: Suspicion, isPlural = false): Candidate[] {
  const candidates: Candidate[] = [];
  const frames: Frame[] = [{ first: suspicion, rest: undefined, commas: 0 }];
  for (let index = from, idle = 0; idle < MOST_TOKENS; index++, idle++) {
    const [token, previous] = [tokens.at(index), index > from ? tokens.at(index - 1) : undefined];
    const frame = frames.at(-1) as Frame;
    if (!token || (frames.length === 1 && endsValue(token, previous))) break;
    const own = frame.commas === 0 ? frame.first : frame.rest;
    // A map inside a map of secrets holds settings, whose own keys decide.
    const isSettings = frames.length > 1 && /^(?:=>|:)$/.test(previous?.text ?? "");
    if (opens(token)) frames.push(frameOf(tokens, index, from, own, isPlural && !isSettings));
    else if (closes(token)) frames.pop();
    else if (token.text === ",") frame.commas++;
    else if (token.string && own && isValue(tokens, index, from, frames.length)) {
      const isDefault = frames.length > 1 && /^(?:default\w*|fallback)$/.test(tokens.textAt(index - 2));
      const isOption = frames.length > 1 && !isDefault && !isPlural && /^[=:]$/.test(previous?.text ?? "");
      candidates.push({ string: token.string, suspicion: isDefault ? suspicion : isOption ? "possible" : own });
      idle = 0;
    }
  }
  return candidates;
}

function endsValue(token: Token, previous: Token | undefined): boolean {
  if (closes(token) || token.text === "," || token.text === ";") return true;
  if (!previous) return STARTS_BODY.test(token.text);
  if (token.startsLine) return !CONTINUES.test(previous.text) && (token.text === "(" || !CONTINUES.test(token.text));
  // In a tag or a shell's line, the next pair follows with no comma. After a condition comes a block.
  if (previous.string && (token.text === "{" || token.text === ">")) return true;
  if (previous.string && /^\w/.test(token.text)) return !/^(?:if|else|or)$/.test(token.text);
  return token.text === "=" || (token.text !== "->" && token.text !== "<" && STARTS_BODY.test(token.text));
}

/** Neither a key, nor what something else is compared with, nor a member of a union of types. */
function isValue(tokens: Tokens, index: number, from: number, depth: number): boolean {
  const [before, after] = [index > from ? tokens.textAt(index - 1) : "", tokens.textAt(index + 1)];
  if (COMPARISON.test(before) || COMPARISON.test(after) || (before === "|" && depth === 1) || after === "|")
    return false;
  return depth === 1 || before === "?" || !/^(?::|=>|to)$/.test(after);
}

function frameOf(tokens: Tokens, index: number, from: number, outer: Suspicion | undefined, isPlural: boolean): Frame {
  const frame = (first: Suspicion | undefined, rest = first): Frame => ({ first, rest, commas: 0 });
  if (!outer) return frame(undefined);
  const bracket = tokens.textAt(index);
  const previous = index > from ? tokens.at(index - 1) : undefined;
  const callee = previous?.text === "!" ? tokens.textAt(index - 2) : (previous?.text ?? "");
  const isApplied = closes(previous) || (/^[\w$@]/.test(callee) && !/^(?:or|else|return|new)$/.test(callee));
  const items = isPlural ? outer : "possible";
  if (LIST.test(callee) || (isPlural && /^(?:of|mapOf|dict)$/.test(callee))) return frame(items);
  if (bracket === "[") return frame(isApplied || callee === "?." ? undefined : items);
  // Alone in its braces, a string is an attribute's value, an initializer or a block's result.
  if (bracket === "{") return frame(tokens.at(index + 1)?.string && tokens.textAt(index + 2) === "}" ? outer : items);
  if (!isApplied) return tokens.textAt(index + 2) === "," ? frame(items) : frame(outer, items);
  if (IMPORT.test(callee)) return frame(undefined);
  const takesVariable = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(tokens.wordAt(index + 1)) && tokens.at(index + 1)?.string;
  if (LOOK_UP.test(callee) || takesVariable) return frame("possible", outer);
  if (WRAPPER.test(callee)) return frame(outer, "possible");
  // Any other call may take a key, as `Fernet("…")` does, but more often takes names and ids.
  const isAlone = tokens.textAt(index + 2) === ")" && !callee.startsWith("get");
  return frame(outer === "sure" || isAlone ? "possible" : undefined);
}

/** Where a later item of a list or a call starts, given where one does. */
export function itemAfter(tokens: Tokens, from: number, count: number): number | undefined {
  let [depth, left] = [0, count];
  for (let index = from; index < from + MOST_TOKENS; index++) {
    if (left === 0) return index;
    const token = tokens.at(index);
    if (opens(token)) depth++;
    else if (!token || token.text === ";" || (closes(token) && depth-- === 0)) break;
    else if (depth === 0 && token.text === ",") left--;
    else if (depth === 0 && token.startsLine && index > from && tokens.textAt(index - 1) !== ",") break;
  }
  return undefined;
}
