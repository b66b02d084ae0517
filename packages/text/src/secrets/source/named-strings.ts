// Finds the strings that are secrets by the name that code gives them.
import { atMost, type Context, isSecretValue } from "../judge.ts";
import { lineBefore, matchAt, type Span } from "../spans.ts";
import { argumentsOf, boundTo, POSITIONAL_CALL } from "./bindings.ts";
import { Content, INTERPOLATION } from "./content.ts";
import type { Candidate } from "./expressions.ts";
import type { Piece } from "./lexer.ts";
import type { Literals } from "./literals.ts";
import { suspicionInCode } from "./prefilter.ts";
import { Tokens } from "./tokens.ts";

const REST_OF_NAME = /\w*/y;
const QUOTED_NAME = /^[\w.:/-]{2,100}$/;
/** Between a string and the name that it is compared with. */
const COMPARED_WITH = /^\s*(?:[!=]==?|\.equals\w*\()\s*[\w$.>-]*$/i;
/** What a route's path is given, as in `"/reset/password" => "passwords#new"`. */
const ACTION = /^(?:[a-z_]+\d?\/)*[a-z_]+#[a-z_]+$/;
/** These are a route's even if its path is one word. */
const USUAL_ACTION =
  /^[a-z_/]+#(?:index|show|new|create|edit|update|destroy)$|^[A-Z][\w\\]*Controller@[a-z][A-Za-z_]*$/;
const REACH = 300;
const SHORTEST_SECRET = 3;
/** A string is judged under no more names than this, however many lead up to it. */
const MOST_NAMES = 4;

export function namedSecretsIn(
  text: string,
  hints: number[],
  pieces: Piece[],
  literals: Literals,
  context: Context,
): Span[] {
  const { bindings = {}, codeInQuotes } = literals;
  const spans: Span[] = [];
  const judged = new Map<Piece, number>();
  /** A name inside a value that has been read that often is skipped, which keeps the time linear. */
  let readUntil = 0;
  const judge = (candidates: Candidate[], name: string): void => {
    for (const { string, suspicion } of candidates) {
      const count = (judged.get(string) ?? 0) + 1;
      judged.set(string, count);
      if (count >= MOST_NAMES) readUntil = Math.max(readUntil, string.start);
      const value = new Content(text, string).text;
      if (codeInQuotes?.test(value.slice(0, REACH))) continue;
      if (isSecret(value, { string, suspicion }, name, context)) for (const part of string.parts) spans.push(part);
    }
  };

  for (const { name, start, end, next, isQuoted } of namesIn(text, hints, pieces)) {
    // With no string ahead or just behind, nothing can be given to it.
    const isNearString =
      (pieces[next]?.start ?? Infinity) - end < REACH || start - (pieces[next - 1]?.end ?? -REACH) < 60;
    if (start < readUntil || !isNearString) continue;
    const tokens = new Tokens(text, pieces, end, next);
    // `auth=("ann", "…")`
    const isLogin = /^auth$/i.test(name) && /^[([]$/.test(tokens.textAt(1)) && tokens.textAt(3) === ",";
    const password = isLogin && tokens.at(2)?.string ? tokens.at(4)?.string : undefined;
    if (password) judge([{ string: password, suspicion: "sure" }], name);
    const suspicion = suspicionInCode(name);
    if (!suspicion) continue;
    const line = lineBefore(text, start);
    const before = isQuoted && !line.trim() ? lineBefore(text, start - line.length - 1) + line : line;
    judge(boundTo({ name, suspicion, isQuoted, before: before.slice(-120), tokens, bindings }), name);
    const string = isQuoted ? undefined : pieces[next - 1];
    if (string?.kind === "string" && start - string.end < 60 && COMPARED_WITH.test(text.slice(string.end, start))) {
      if (!/[.[(]/.test(text.charAt(end))) judge([{ string, suspicion }], name);
    }
  }

  let next = 0;
  for (let call = matchAt(POSITIONAL_CALL, text, 0); call; call = matchAt(POSITIONAL_CALL, text, call.index + 1)) {
    const { 1: callee = "", index } = call;
    while ((pieces[next]?.end ?? Infinity) <= index) next++;
    if ((pieces[next]?.start ?? Infinity) < index) continue;
    judge(argumentsOf(callee, new Tokens(text, pieces, index, next)), "password");
  }
  return spans;
}

interface Name {
  name: string;
  start: number;
  end: number;
  /** The index of the first piece after it. */
  next: number;
  isQuoted: boolean;
}

/** The identifiers and the short strings that have a hint in them. */
function* namesIn(text: string, hints: number[], pieces: Piece[]): Generator<Name> {
  let [at, next] = [0, 0];
  for (const hint of hints) {
    if (hint < at) continue;
    while ((pieces[next]?.end ?? Infinity) <= hint) next++;
    const piece = pieces[next];
    if (piece && piece.start <= hint) {
      at = piece.end;
      const [part] = piece.kind === "string" && piece.parts.length === 1 ? piece.parts : [];
      const name = part ? text.slice(...part) : "";
      if (QUOTED_NAME.test(name)) yield { name, start: piece.start, end: piece.end, next: next + 1, isQuoted: true };
      continue;
    }
    let start = hint;
    while (start > at && /\w/.test(text.charAt(start - 1))) start--;
    at = hint + (matchAt(REST_OF_NAME, text, hint)?.[0].length ?? 0);
    yield { name: text.slice(start, at), start, end: at, next, isQuoted: false };
  }
}

function isSecret(value: string, { string, suspicion }: Candidate, name: string, context: Context): boolean {
  // A PEM block keeps its BEGIN and END lines.
  if (value.trim().length < SHORTEST_SECRET || value.includes("-----BEGIN ")) return false;
  if (USUAL_ACTION.test(value) || (name.includes("/") && ACTION.test(value))) return false;
  if (string.interpolations.length === 0) return isSecretValue(value, name, suspicion, context);
  // Text around an interpolation is mostly a prefix or a path.
  return value.split(INTERPOLATION).some((part) => isSecretValue(part, name, atMost(suspicion, "likely"), context));
}
