// Finds the values of `key: value`, `key = value` and similar pairs, in any format.
import type { Syntax } from "../syntax.ts";
import { atMost, type Context, secretsAmong } from "./judge.ts";
import { HINT, namesSecret, type Suspicion, suspicionOf } from "./key-names.ts";
import { holdsSettingName, isValueField, settingNameAt } from "./records.ts";
import { endOfLine, lineAfter, lineBefore, matchAt, type Span } from "./spans.ts";
import { type Layout, valueAt } from "./values.ts";

const MAY_BE_KEY = new RegExp(`${HINT}|value|default|data`, "gi");
const KEY_CHARACTER = /[\w.-]/;
const REST_OF_KEY = /[\w.-]*/y;
/** What closes a key in JSON, in a subscript or in Markdown, and then the separator. */
const SEPARATOR = /(?:\\?["'`]\]?|\*\*){0,2}[ \t]*(?:(:=|[?+]=|=>|=(?![=~])|:(?!:|\/\/))(?:\*\*(?=\s))?[ \t]*)/y;
const TYPE_ANNOTATION = /[ \t]*:[ \t]*[\w?.&]{1,40}[ \t]*=[ \t]*/y;
/** A list's marks, a comment's, or the word that declares a variable; and what opens the key. */
const MARGIN = /^[\s>]*(?:(?:[-*+#;]+|\/\/|\d+\.)\s*){0,3}(?:(?:export|set|readonly|local|ENV|ARG)\s+)?(?=["'`*]*$)/;
/** From a flag to its value, in a command that is written as a list. */
const NEXT_IN_LIST = /["']?(?:,\s{0,80}|\n[ \t]{0,80}- )(?!["']?-|\s)/y;
const KUBERNETES_SECRET = /\bkind["']?:[ \t]*["']?Secret\b/;
/** At most this many long values are read a second time, for the keys inside them. More would not take linear time. */
const MOST_REREADS = 50;
const SHORT_VALUE = 1000;

interface Key {
  name: string;
  start: number;
  end: number;
}

/** `at` is where its value starts. */
type Pair = Layout & { at: number };

export function pairsIn(text: string, syntax: Syntax, context: Context): Span[] {
  const spans: Span[] = [];
  const isInSecret = kubernetesSecretsIn(text);
  let [from, rereads] = [0, MOST_REREADS];
  for (let hint = matchAt(MAY_BE_KEY, text, from); hint; hint = matchAt(MAY_BE_KEY, text, from)) {
    const key = keyAround(text, hint.index, from);
    from = key.end;
    const isData = /^(?:data|stringData)$/.test(key.name) && isInSecret(key.start);
    if (!isData && !isValueField(key.name) && !namesSecret(key.name)) continue;
    const pair = pairAt(text, key, syntax);
    const name = pair && (isData ? "secret" : secretNamedBy(text, key));
    const suspicion = name ? suspicionOf(name, syntax === "code") : undefined;
    if (!pair || !name || !suspicion) continue;
    const value = valueAt(text, pair.at, { ...pair, isEverydayWord: /^(?:key|token)s?$/i.test(key.name) });
    const isDocumented = syntax === "prose" && /^default$/i.test(key.name);
    // A job such as `ci-pass` has a map under it, and a script's `pass` takes a message.
    const isVerb = /\bpass$/.test(key.name) && (text[pair.at] === "\n" || (key.name === "pass" && !pair.separator));
    const own = atMost(suspicion, isDocumented || isVerb ? "likely" : context.limit);
    for (const span of secretsAmong(text, value.spans, name, own, context)) spans.push(span);
    // What is under a doubtful key may have a surer key of its own.
    if (own === "sure" || rereads-- <= 0) from = Math.max(from, value.end);
    else if (value.end - key.end < SHORT_VALUE) rereads++;
  }
  return spans;
}

function keyAround(text: string, at: number, earliest: number): Key {
  let start = at;
  while (start > earliest && KEY_CHARACTER.test(text.charAt(start - 1))) start--;
  const end = at + (matchAt(REST_OF_KEY, text, at)?.[0].length ?? 0);
  return { name: text.slice(start, end), start, end };
}

/** The name to judge a key's value by: its own, its record's, or for a bare `key`, with that of the map around it. */
function secretNamedBy(text: string, { name, start }: Key): string | undefined {
  if (isValueField(name)) return settingNameAt(text, start);
  if (!/^(?:parameter)?key$/i.test(name)) return name;
  if (holdsSettingName(text, start)) return undefined;
  const { length } = lineBefore(text, start);
  const above = text.slice(Math.max(0, start - 400), start - length).split("\n");
  const outer = above.findLast((line) => line.trim() && line.search(/\S/) < length - 1) ?? "";
  return `${/^\s*["']?([\w-]+)["']?:\s*\{?$/.exec(outer)?.[1] ?? ""}.key`;
}

/** Undefined if the key has no value. */
function pairAt(text: string, key: Key, syntax: Syntax): Pair | undefined {
  const before = lineBefore(text, key.start);
  const margin = MARGIN.exec(before)?.[0];
  const column = margin?.length;
  const typed = syntax === "code" ? matchAt(TYPE_ANNOTATION, text, key.end) : null;
  const [written, mark = "="] = typed ?? matchAt(SEPARATOR, text, key.end) ?? [];
  if (written === undefined) return spacedAt(text, key, before, syntax);
  const separator = mark === ":" ? ":" : "=";
  const at = key.end + written.length;
  // `token:1.2` is an image's tag, `/token:` a route, and `${TOKEN:?}` only a use. `${TOKEN:-x}` has a default.
  if (mark.startsWith(":") && before.endsWith("${")) {
    if (/[?+]/.test(text.charAt(at))) return undefined;
    return { syntax, separator: ":", column, at: at + Number(text[at] === "-") };
  }
  const isTight = written === ":" && /[^\s"'[{]/.test(text.charAt(at));
  if (separator === ":" && (/(?:^\s*["']?|\w)\/$/.test(before) || (isTight && column === undefined))) return undefined;
  // JSON may put a value on the line after its key.
  const gap = matchAt(/\n\s*(?=["[{])/y, text, at)?.[0] ?? "";
  const isJson = /^\\?"/.test(written);
  const isEscaped = written.startsWith("\\") && text[at] === "\\";
  if (isEscaped) return { syntax: "shell", separator: "=", column: undefined, at: at + 2 };
  // An INI file's key may have spaces in it.
  const isLastWord = syntax === "config" && /^ += /.test(written) && /^[\w ]+$/.test(before);
  const isInString = /["'`]$/.test(before) && written === "=";
  if (isJson) return { syntax, separator, isInString, column: undefined, at: at + gap.length };
  return { syntax, separator, isInString, column: isLastWord ? before.search(/\S|$/) : column, at };
}

/** `--password x`, `ENV TOKEN x`, `PASSWORD 'x'`, `requirepass x`, `variable "token" {` and `set("token", "x")`. */
function spacedAt(text: string, key: Key, before: string, syntax: Syntax): Pair | undefined {
  if (isValueField(key.name) || /data$/i.test(key.name)) return undefined;
  const after = lineAfter(text, key.end);
  const inLine = (gap: string, own = syntax, column?: number): Pair => {
    return { syntax: own, separator: "", column, at: key.end + gap.length };
  };
  const nextWord = key.name.startsWith("--") ? matchAt(NEXT_IN_LIST, text, key.end)?.[0] : undefined;
  if (nextWord) return inLine(nextWord, "shell");
  const call = /\(\s*["']$/.test(before) ? /^["'],\s*(?=["'])/.exec(after) : null;
  const block = /^\s*(?:\w+ )?"?$/.test(before) && syntax !== "prose" ? /^"?[ \t]+(?=\{)/.exec(after) : null;
  const [gap] = call ?? block ?? /^[ \t]+(?=\S)/.exec(after) ?? [];
  if (gap === undefined) return undefined;
  if (call || block) return inLine(gap, "code");
  const rest = after.slice(gap.length).trimEnd();
  if (/^\s*(?:ENV|setenv|set -\w+)\s+$/.test(before)) return inLine(gap, "shell", 0);
  // A YAML anchor is named for what it holds.
  if (/: &$/.test(before)) return { ...inLine(gap), separator: ":" };
  if (syntax === "shell" && before.endsWith(" set ")) return inLine(gap);
  if (key.name.startsWith("--")) return /^[-<|>\\]/.test(rest) || /stdin$/.test(key.name) ? undefined : inLine(gap);
  if (/^E?["']/.test(rest)) return syntax !== "prose" || /^[A-Z_]+$/.test(key.name) ? inLine(gap) : undefined;
  const isDirective = syntax === "config" && /^\s*$/.test(before) && !/\s/.test(rest);
  return isDirective ? inLine(gap, syntax, before.length) : undefined;
}

/** Whether an offset is in a YAML document that is a Secret. It is asked in ascending order. */
function kubernetesSecretsIn(text: string): (at: number) => boolean {
  let [end, isSecret] = [0, false];
  return (at) => {
    while (end <= at) {
      const next = text.indexOf("\n---", end);
      const start = end;
      end = next < 0 ? text.length : next + 1;
      isSecret = KUBERNETES_SECRET.test(text.slice(start, end));
    }
    return isSecret;
  };
}

/** Every value under a heading such as `[secrets]`, in TOML or INI. */
export function sectionsIn(text: string, syntax: Syntax, context: Context): Span[] {
  if (syntax !== "config") return [];
  const spans: Span[] = [];
  let suspicion: Suspicion | undefined;
  for (let start = 0; start < text.length; start = endOfLine(text, start) + 1) {
    const heading = matchAt(/[ \t]*\[\[?([\w."' -]{1,200})\]\]?[ \t]*(?:[#;].*)?$/my, text, start)?.[1];
    if (heading !== undefined) suspicion = suspicionOf(heading.split(".").find(namesSecret) ?? "", false);
    const key = suspicion ? matchAt(/[ \t]*[\w."'-]+[ \t]*[=:][ \t]*/y, text, start)?.[0] : undefined;
    if (!key || !suspicion) continue;
    const value = valueAt(text, start + key.length, { syntax, separator: "=", column: key.search(/\S/) });
    for (const span of secretsAmong(text, value.spans, key, suspicion, context)) spans.push(span);
    start = value.end;
  }
  return spans;
}
