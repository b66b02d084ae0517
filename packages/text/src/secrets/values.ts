// Reads the value that follows a key, in whichever form it is written.
import type { Syntax } from "../syntax.ts";
import { endOfLine, lineAfter, linesBelow, matchAt, type Span, stringAt } from "./spans.ts";

export interface Value {
  spans: Span[];
  /** Where reading continues. */
  end: number;
}

/** How a key and its value are written. */
export interface Layout {
  syntax: Syntax;
  /** Empty for a space alone. */
  separator: string;
  /** The key's column, if nothing but a margin comes before it on its line. */
  column: number | undefined;
  /** Whether the key opens a string that holds its value too. */
  isInString?: boolean;
  /** Whether the key is one that prose also uses for other things, as it does "key" and "token". */
  isEverydayWord?: boolean;
}

const STRING_START = /(?:[rbuEN@$]|u8)?["'`]/y;
const HEREDOC = /(?:"?\$\(cat )?<<[-~]? ?["']?([A-Z_]+)["']?[ \t]*(?=\n)/y;
/** YAML's anchors and tags, which stand before a value. */
const PROPERTIES = /(?:(?:&[\w-]+|!![\w]+|![A-Za-z]+(?=[ \t]+\S))(?:[ \t]+|(?=\n)))*/y;
const OPENS_BLOCK = /^(?:[|>][-+\d]{0,2})?\s*(?:#\s.*)?$/;
const ENTRY_START = /^\s*(?:-(?:\s+|$))*(?:(?:"[^"]*"|'[^']*'|[\w./-]+):(?:\s+|$))?/;
/** Up to a space, the quote that closes the string around it, or the next pair of a URL or a connection string. */
const ONE_WORD =
  /(?:\$?\{\{[^{}\n]{0,200}\}\}|\$\([^()\n]{0,200}\)|\\.|(?![;&][\w ]{1,40}=|;?["'`](?![\w"'`])|;(?:\s|$))\S)+/y;
const IN_FLOW = /(?:\$?\{\{[^{}\n]{0,200}\}\}|\$\{\w{1,80}\}|(?!,\s|["'`](?!\w))[^\n}\]])+/y;
const IN_BRACKETS = /["']|[[\](){}]|(?:#|\/\/) .*|\$?\{\{[^{}\n]{0,200}\}\}|\$\{\w{1,80}\}|[^\s"'[\](){},:=]+/g;
const IS_KEY = /[ \t]*(?::(?!\/\/)|=[^=,\]\n])/y;
const CALL_OR_LOOK_UP = /^(?:await |new )?[A-Za-z_$][\w$.:]*[([](?:$|.*[)\][(][,;]?$)|^(?:self|this|process\.env)\./;
const COMMON_WORD = /(?:^|\s)(?:the|an?|to|of|is|are|for|in|if|or|and|your|this|that|with|used?|see|be|it|as)\s/i;

export function valueAt(text: string, from: number, layout: Layout): Value {
  const at = from + (layout.separator === ":" ? (matchAt(PROPERTIES, text, from)?.[0].length ?? 0) : 0);
  const terminator = matchAt(HEREDOC, text, at)?.[1];
  if (terminator) return heredocAt(text, at, terminator);
  const opening = matchAt(STRING_START, text, at)?.[0];
  if (opening) return quotedAt(text, at + opening.length - 1, layout);
  const isLiteral = layout.syntax !== "code";
  if (opensBrackets(text, at, layout)) return bracketsAt(text, at, isLiteral);
  return isLiteral ? bareAt(text, at, layout) : { spans: [], end: at };
}

function quotedAt(text: string, at: number, { syntax, separator }: Layout): Value {
  // `echo "Password: "` has a quote after its key that closes a string.
  const rest = lineAfter(text, at + 1);
  if (/^(?:$|[\s,;)])/.test(rest) && !rest.includes(text.charAt(at))) return { spans: [], end: at + 1 };
  const { inside, end } = stringAt(text, at);
  // A shell joins what follows a quote to it.
  const tail = syntax !== "code" && separator === "=" && /[\w"'\\]/.test(text.charAt(end));
  const last = tail ? end + (matchAt(/\S+/y, text, end)?.[0].length ?? 0) : end;
  return { spans: [tail ? [at, last] : inside], end: last };
}

function heredocAt(text: string, at: number, terminator: string): Value {
  let end = endOfLine(text, at);
  const start = end;
  for (const [offset, line] of linesBelow(text, at)) {
    if (line.trim() === terminator) break;
    end = offset + line.length;
  }
  return { spans: [[start, end]], end };
}

/** A password may start with a bracket, so the line must also end as a list's or a map's does. */
function opensBrackets(text: string, at: number, { syntax, column }: Layout): boolean {
  if (!/[[{(]/.test(text.charAt(at)) || text.startsWith("{{", at)) return false;
  const line = lineAfter(text, at).trimEnd();
  if (syntax === "prose" && line.includes("](")) return false;
  return syntax === "code" || column === undefined || /[[\](){},;"']$|\s(#|\/\/)|^.\s*["']/.test(line);
}

/** Every value inside, however deep. The keys stay. */
function bracketsAt(text: string, at: number, isLiteral: boolean): Value {
  const spans: Span[] = [];
  let [depth, end] = [0, at];
  do {
    const token = matchAt(IN_BRACKETS, text, end);
    if (!token) return { spans, end: text.length };
    const { 0: word, index } = token;
    const string = word === '"' || word === "'" ? stringAt(text, index) : undefined;
    end = string?.end ?? index + word.length;
    if (/^[[({]$/.test(word)) depth++;
    else if (/^[\])}]$/.test(word)) depth--;
    else if (!matchAt(IS_KEY, text, end) && (string || isLiteral)) spans.push(string?.inside ?? [index, end]);
  } while (depth > 0);
  return { spans, end };
}

function bareAt(text: string, at: number, layout: Layout): Value {
  const { syntax, separator, column } = layout;
  const near = lineAfter(text, at).trimEnd();
  const word = (separator === ":" ? matchAt(ONE_WORD, near, 0) : matchAt(ONE_WORD, text, at))?.[0] ?? "";
  const upTo = (length: number): Value => ({ spans: [[at, at + length]], end: at + length });
  if (column !== undefined && OPENS_BLOCK.test(near) && (separator === ":" || !near)) {
    return valueBelow(text, at, column, separator === ":" && !/^[|>]/.test(near) ? "entries" : "lines", syntax);
  }
  if (syntax === "prose") {
    if (CALL_OR_LOOK_UP.test(near) && !/\d/.test(near)) return { spans: [], end: at + word.length };
    const isSentence = separator !== "=" && (COMMON_WORD.test(near) || column === undefined) && word !== near;
    // A sentence may still open with the value.
    const isPlain = COMMON_WORD.test(`${word} `) || (layout.isEverydayWord && /^[A-Za-z]+[,.]?$/.test(word));
    if (isSentence) return isPlain ? { spans: [], end: at + word.length } : upTo(word.length);
  }
  if (layout.isInString && column === undefined && separator === "=") {
    return upTo(Math.max(word.length, near.search(/["'`]|;[\w ]+=/)));
  }
  const isCommand = separator === "=" && syntax !== "config" && text[at - 1] === "=";
  if (column === undefined || isCommand) {
    return upTo(separator === ":" ? (matchAt(IN_FLOW, text, at)?.[0].length ?? 0) : word.length);
  }
  const more = syntax === "config" ? valueBelow(text, at, column, "lines", syntax) : undefined;
  const end = endOfLine(text, at);
  return { spans: [[at, end], ...(more?.spans ?? [])], end: more?.end ?? end };
}

/** A value that continues under its key: lines that are indented further, a list at its own depth, or lines after a backslash. */
function valueBelow(text: string, at: number, column: number, form: "entries" | "lines", syntax: Syntax): Value {
  const spans: Span[] = [];
  let end = endOfLine(text, at);
  let open: Span | undefined;
  let scalarColumn = form === "lines" ? -1 : Infinity;
  for (const [start, line] of linesBelow(text, at)) {
    const indent = line.search(/\S/);
    if (indent < 0 && syntax === "prose" && form === "entries") break;
    if (indent < 0) continue;
    const isItem = form === "entries" && indent === column && /^\s*(?:-(?:\s|$)|#)/.test(line);
    // Under a target of a Makefile, a tab starts a command.
    const isCommand = syntax === "shell" && line.startsWith("\t");
    if ((indent <= column && !isItem && text[end - 1] !== "\\") || isCommand) break;
    end = start + line.length;
    if (indent > scalarColumn) {
      // The lines of one scalar are judged together.
      if (open) open[1] = end;
      else {
        open = [start, end];
        spans.push(open);
      }
      continue;
    }
    open = undefined;
    const key = ENTRY_START.exec(line)?.[0] ?? "";
    const value = line.slice(key.length);
    const opensScalar = /^[|>][-+\d]{0,2}\s*$/.test(value);
    scalarColumn = value && !value.startsWith("#") ? Math.max(indent, key.search(/[^\s-]/)) : Infinity;
    if (!opensScalar && (indent > column || !value.startsWith("#"))) spans.push([start + key.length, end]);
  }
  return { spans, end };
}
