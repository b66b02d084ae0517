// Finds secrets inside the text of a string or a comment: a URL, a connection string, quoted code or configuration.
import { insertsIn } from "../columns.ts";
import { elementsIn } from "../elements.ts";
import { atMost, type Context, isSecretValue } from "../judge.ts";
import { HAS_HINT, HINT, type Suspicion } from "../key-names.ts";
import { shapesIn } from "../shapes.ts";
import { lineBefore, matchAt, type Span } from "../spans.ts";
import { unescaped } from "./content.ts";
import { piecesOf } from "./lexer.ts";
import { ANY_CODE } from "./literals.ts";
import { namedSecretsIn } from "./named-strings.ts";
import { hintsIn, suspicionInCode } from "./prefilter.ts";

/** From a hint to the end of its key, the separator, and a value with no quotes. */
const BARE_PAIR = new RegExp(
  String.raw`(?:${HINT})[\w-]{0,60}(?<separator>=|[ \t]+=[ \t]+|:[ \t]+|:-?|[ \t])(?<value>(?:[^\s"'\`;&<>{}\\,]|[&,](?![\w.]*=|\s|$)){3,400})`,
  "dgi",
);
const KEY_BEFORE = /(?<=([\w.-]*))/y;
/** What was taken for a value may be the next key. */
const LONGEST_REREAD = 100;
/** An identifier's member, a call, a variable, or a query's parameter */
const CODE = /^[A-Za-z_][\w.]*[([]|^[A-Za-z_]\w*(?:(?:\.|::|->)[A-Za-z_]\w*)+$|^[$:@*][A-Za-z_]+\d?$|^[(=]/;

export function embeddedSecretsIn(written: string, isComment: boolean, context: Context): Span[] {
  const text = isComment ? written : unescaped(written);
  const byShape = shapesIn(text, context);
  if (!HAS_HINT.test(written)) return byShape;
  return [
    ...byShape,
    ...barePairsIn(text, isComment, context),
    ...(/["']/.test(text) ? namedSecretsIn(text, hintsIn(text), piecesOf(text, ANY_CODE), ANY_CODE, context) : []),
    ...(text.includes("</") ? elementsIn(text, true, context) : []),
    ...(/\bvalues\b/i.test(text) ? insertsIn(text, context) : []),
  ];
}

function barePairsIn(text: string, isComment: boolean, context: Context): Span[] {
  const spans: Span[] = [];
  for (let pair = matchAt(BARE_PAIR, text, 0); pair; ) {
    const [start = 0, end = 0] = pair.indices?.groups?.value ?? [];
    const { separator = "", value: word = "" } = pair.groups ?? {};
    const line = lineBefore(text, start - separator.length).slice(-120);
    const key = matchAt(KEY_BEFORE, line, line.length)?.[1] ?? "";
    const before = line.slice(0, line.length - key.length);
    const value = word.replace(separator === "=" && !isComment ? /\)$/ : /[.:)\]]+$/, "");
    const endsLine = matchAt(/[ \t]*(?:\n|$)/y, text, end) !== null;
    const limit = limitOf(before, key, separator, endsLine, isComment);
    const suspicion = limit && suspicionInCode(key);
    const isSecret = suspicion && !CODE.test(value) && isSecretValue(value, key, atMost(suspicion, limit), context);
    if (isSecret) spans.push([start, start + value.length]);
    pair = matchAt(BARE_PAIR, text, isSecret || word.length > LONGEST_REREAD ? end : start);
  }
  return spans;
}

/** How surely a word after a key is its value, and not the start of a description, or a variable. */
function limitOf(
  before: string,
  key: string,
  separator: string,
  endsLine: boolean,
  isComment: boolean,
): Suspicion | undefined {
  if (/public $/i.test(before)) return undefined;
  const startsLine = /^[\s*#>-]*(?:export )?$/.test(before);
  if (separator === "=") {
    const isArgument = /[(,] ?$/.test(before);
    const isSetting = /[;?&]$/.test(before) || /^[A-Z_]+$|^--/.test(key);
    return isSetting || (!isComment && !isArgument) ? "sure" : "likely";
  }
  if (/^:-?$/.test(separator)) return before.endsWith("${") ? "sure" : undefined;
  if (!separator.trim()) return /^--|password$/i.test(key) ? "likely" : undefined;
  // In a comment, `password = other` is code.
  const isCode = isComment && separator.includes("=") && !/^[A-Z_]+$/.test(key);
  const isEntry = (startsLine || /\w: \S+, $/.test(before)) && endsLine && !isCode;
  return isEntry ? "sure" : "likely";
}
