// The ways in which code gives a value to a name: by assignment, comparison, a call or a neighbouring field.
import { atMost } from "../judge.ts";
import { type Suspicion, wordsOf } from "../key-names.ts";
import { type Candidate, itemAfter, valuesAt } from "./expressions.ts";
import type { Bindings } from "./literals.ts";
import { closes, opens, type Tokens } from "./tokens.ts";

/** An identifier or a string that names a secret, where it stands. */
export interface Mention {
  name: string;
  suspicion: Suspicion;
  isQuoted: boolean;
  /** The code before it, on its line. For a string that starts a line, the line before too. */
  before: string;
  /** What follows it. */
  tokens: Tokens;
  bindings: Bindings;
}

const ASSIGNS = /^(?:=|:=|=>|(?:\|\||\?\?|[+.])=)$/;
const FALLS_BACK = /^(?:\|\||\?\?|\?:|or)$/;
const COMPARES = /^[!=]==?$/;
const METHOD_OF_VALUE = /^(?:equals\w*|eq|eql|compare|contentEquals|unwrap_or(?:_else)?|or_?else)$/i;
const COMPARING_CALL = /(?:cmp|strn?cpy|strlcpy|equals?|compare\w*)\(\s*[\w$.>&-]*$/i;
const CALLEE = /([\w$]+)[!?]?(?:<[\w, ]*>)?\(\s*(?:[\w$&.]+,\s*)?[:@bu]?$|\b(set|fetch|define) :?$/;
/** Calls that take a setting's name, and then its value or its default. */
const TAKES_PAIR =
  /env|^(?:define|const_set|set|put|get|fetch|pop|add|insert|append|of|entry|pair|make_pair|emplace|config|header|string|stringvar)$|^(?:set|put|get|add|with|ini)_?(?:set|property|string|value|item|header|attribute|option|param|parameter|default|config|setting|or_?default|or_?else|extra)$/i;
const LATER_KEY_OF_MAP = /\bMap\.of\((?:[^,]+,[^,]+,)+\s*$/;
/** First words of the functions that take the secret which they name. */
const TAKES_SECRET = /^(?:set|with|check|verify|hash|make|use|update|encode|encrypt|is)$/;
const IN_TYPE = /^(?:[\w$]+|[<>&*|?.'[\]]|::)$/;
const LONGEST_TYPE = 14;
const MOST_FIELDS = 5;

/** The argument that is a secret, in calls of common libraries whose names do not say so. */
const POSITIONS: [callee: string, position: number][] = [
  ["Fernet", 0],
  ["NetworkCredential|UsernamePasswordCredentials|PasswordAuthentication|UserPassword|PlainCredentials", 1],
  ["HTTPBasicAuth|HTTPDigestAuth|BasicAuth|SetBasicAuth|setBasicAuth|basic_auth|basicAuth|Credentials\\.basic", 1],
  [
    "login|jwt\\.(?:sign|verify|encode|decode)|JWT\\.(?:en|de)code|createHmac|BasicAWSCredentials|NewStaticCredentials",
    1,
  ],
  ["getConnection|PDO|mysqli|mysqli?_connect|PlainAuth|hash_hmac|Sequelize", 2],
  ["mysql_real_connect", 3],
];
/** From the bracket backwards, which is quicker than trying every name at every letter. */
export const POSITIONAL_CALL = new RegExp(
  String.raw`\((?<=\b(${POSITIONS.map(([callee]) => callee).join("|")})\()`,
  "g",
);
const POSITION_PATTERNS = POSITIONS.map(([callee, position]) => [new RegExp(`^(?:${callee})$`), position] as const);

export function argumentsOf(callee: string, tokens: Tokens): Candidate[] {
  const position = POSITION_PATTERNS.find(([pattern]) => pattern.test(callee))?.[1];
  const at = position !== undefined && tokens.textAt(0) === "(" ? itemAfter(tokens, 1, position) : undefined;
  return at !== undefined && tokens.at(at)?.string ? valuesAt(tokens, at, "sure") : [];
}

/** The strings that code gives to a name. */
export function boundTo(mention: Mention): Candidate[] {
  const { name, suspicion, isQuoted, before, tokens, bindings } = mention;
  const isPlural = /(?:password|secret|key|token)(?:s|_?list|_?fallbacks)$/i.test(name);
  const from = (index: number | undefined, limit: Suspicion = "sure"): Candidate[] =>
    index === undefined ? [] : valuesAt(tokens, index, atMost(suspicion, limit), isPlural);
  const next = tokens.at(0);
  if (!next) return [];
  if (/#\s*define\s+$/.test(before)) return next.startsLine ? [] : from(0);
  const unpacked = isQuoted ? undefined : unpackedAt(mention);
  if (unpacked !== undefined) return from(unpacked);
  if (next.text === ",") return afterComma(mention);
  if (next.text === ":") return afterColon(mention, from);
  if (next.text === "?:" && bindings.hasOptionalFields) return from(afterType(tokens, 1));
  if (next.text === "in" && !isQuoted && opens(tokens.at(1))) return valuesAt(tokens, 1, suspicion, true);
  if (next.text === "(" && !isQuoted) return ofCall(mention, from);
  if (next.text === "{" && !isQuoted) return from(initializerAt(tokens));
  if (next.string) return !isQuoted && bindings.takesBareString?.(before, next.startsLine) ? from(0) : [];

  let at = 0;
  const isSymbol = /[([]:$/.test(before);
  while (at < 3 && (isQuoted || isSymbol) && /^[\])]$/.test(tokens.textAt(at))) at++;
  const operator = tokens.textAt(at);
  if (isSymbol && operator === "{") return from(at);
  if (operator === "=" && [1, 2, 3].map((step) => tokens.textAt(at + step)).join("") === "()=>") return from(at + 4);
  if (ASSIGNS.test(operator) || bindings.operators?.has(operator))
    return from(at + 1, bindings.operators?.get(operator));
  if (FALLS_BACK.test(operator)) return isQuoted && at === 0 ? [] : from(at + 1);
  if (COMPARES.test(operator)) return /\btypeof [\w.]*$/.test(before) ? [] : compared(mention, at + 1);
  if (operator === "." && METHOD_OF_VALUE.test(tokens.textAt(at + 1)) && tokens.textAt(at + 2) === "(") {
    return from(at + 3);
  }
  // `var password string = …`, `char password[32] = …`, `val password by lazy { … }`
  if (isQuoted || next.startsLine) return [];
  if (operator === "by") return from(1);
  return operator === "[" || bindings.typeAfter === "name" ? from(afterType(tokens, 0)) : [];
}

type Reader = (index: number | undefined, limit?: Suspicion) => Candidate[];

const compared = ({ tokens, suspicion }: Mention, at: number): Candidate[] => {
  const string = tokens.at(at)?.string;
  return string ? [{ string, suspicion }] : [];
};

/** Where the value starts, if a type and an `=` come first. */
function afterType(tokens: Tokens, from: number): number | undefined {
  for (let index = from; index < from + LONGEST_TYPE; index++) {
    const token = tokens.at(index);
    if (token?.text === "=" || token?.text === ">=") return index + 1;
    const isGetter = token?.text === "get" && tokens.textAt(index + 3) === "=";
    if (isGetter) return index + 4;
    const isSize = token?.text === ";" && tokens.textAt(index + 2) === "]";
    if (!token || token.startsLine || !(IN_TYPE.test(token.text) || (token.string && index === from) || isSize)) break;
  }
  return undefined;
}

/** `user, password = "ann", "…"` */
function unpackedAt({ before, tokens }: Mention): number | undefined {
  const earlier = /^\s*(?:(?:var|let|const) )?[([]?((?:[\w$@.]+, ?)*)[\w$@.]*$/.exec(before)?.[1];
  if (earlier === undefined) return undefined;
  let at = 0;
  while (at < 2 * MOST_FIELDS && tokens.textAt(at) === "," && /^[\w$@]/.test(tokens.textAt(at + 1))) at += 2;
  if (!earlier && at === 0) return undefined;
  const isBracketed = closes(tokens.at(at));
  const sign = tokens.at(at + Number(isBracketed));
  // With no space, it is a keyword argument after a plain one.
  if (!sign || !/^:?=$/.test(sign.text) || tokens.at(at + Number(isBracketed) + 1)?.start === sign.end)
    return undefined;
  return itemAfter(tokens, at + (isBracketed ? 3 : 1), earlier.split(",").length - 1);
}

function afterColon({ isQuoted, before, tokens, bindings }: Mention, from: Reader): Candidate[] {
  // A branch of a condition, or a label
  if (/(?:\? |\bcase )[\w$.]*$/.test(before)) return [];
  if (isQuoted) return from(1);
  const { typeAfter = "colon", afterColon: limitOf = () => "sure" as const } = bindings;
  const typed = typeAfter === "colon" ? afterType(tokens, 1) : undefined;
  if (typed !== undefined) return from(typed);
  const limit = limitOf(before, tokens.at(1)?.startsLine ?? false);
  return limit ? from(1, limit) : [];
}

/** `password{"…"}`, `Password { get; set; } = "…"` */
function initializerAt(tokens: Tokens): number | undefined {
  if (tokens.at(1)?.string) return tokens.textAt(2) === "}" ? 1 : undefined;
  for (let index = 1; index < 9; index++) {
    if (tokens.textAt(index) === "}") return tokens.textAt(index + 1) === "=" ? index + 2 : undefined;
  }
  return undefined;
}

/** `setPassword("…")`, and a getter that gives a constant. */
function ofCall({ name, tokens, suspicion }: Mention, from: Reader): Candidate[] {
  if (tokens.textAt(1) === ")") {
    if (COMPARES.test(tokens.textAt(2))) return tokens.at(3)?.string ? from(3) : [];
    if (METHOD_OF_VALUE.test(tokens.textAt(3)) && tokens.textAt(4) === "(") return from(5);
    for (let index = 2; index < 8 && !closes(tokens.at(index)) && tokens.textAt(index) !== ";"; index++) {
      const word = tokens.textAt(index);
      if (/^(?:return|=|=>)$/.test(word)) return tokens.at(index + 1)?.string ? from(index + 1) : [];
      if (word !== "{" && tokens.at(index)?.startsLine) break;
    }
    return [];
  }
  const words = wordsOf(name);
  const [verb = ""] = words;
  // `get_secret("stripe")` takes a name.
  const isLookUp = /^(?:get|read|load|fetch|find|lookup|delete|remove|ask|prompt|require|resolve)/.test(verb);
  const isPlain = TAKES_SECRET.test(verb) || (words.length <= 2 && verb !== "pass" && tokens.textAt(2) !== ",");
  const at = tokens.at(1)?.string || opens(tokens.at(1)) ? 1 : undefined;
  return from(at, isLookUp ? "possible" : isPlain ? suspicion : "likely");
}

function afterComma(mention: Mention): Candidate[] {
  const { name, suspicion, isQuoted, before, tokens, bindings } = mention;
  // `StringVar(&password, "name", "…")` declares a flag with a default.
  const flagDefault = /\bStringVar\(&[\w.]*$/.test(before) ? itemAfter(tokens, 1, 1) : undefined;
  if (flagDefault !== undefined) return valuesAt(tokens, flagDefault, suspicion);
  if (!isQuoted && !before.endsWith(":")) return COMPARING_CALL.test(before) ? compared(mention, 1) : [];
  const field = valueField(tokens);
  if (field !== undefined) return valuesAt(tokens, field, suspicion);
  const [, called, commanded] = CALLEE.exec(before) ?? [];
  const isEntry = bindings.hasPairsInBraces && /[{,]\s*\{\s*$/.test(before) && tokens.textAt(2) === "}";
  if (TAKES_PAIR.test(called ?? commanded ?? "") || isEntry || LATER_KEY_OF_MAP.test(before))
    return valuesAt(tokens, 1, suspicion);
  if (name.startsWith("--")) return called || tokens.at(1)?.string === undefined ? [] : compared(mention, 1);
  // Two strings in brackets may be a pair, or just two names.
  const isPair = /[([{]\s*$/.test(before) && closes(tokens.at(2));
  return isPair ? compared({ ...mention, suspicion: atMost(suspicion, "likely") }, 1) : [];
}

/** `{ name: "DB_PASSWORD", value: "…" }`, `option("--password", default="…")` */
function valueField(tokens: Tokens): number | undefined {
  for (let [at, count]: [number | undefined, number] = [1, 0]; at !== undefined && count < MOST_FIELDS; count++) {
    const field = tokens.wordAt(at);
    if (/^(?:value|default(?:_?value)?)$/i.test(field) && /^(?:[:=]|=>)$/.test(tokens.textAt(at + 1))) return at + 2;
    at = itemAfter(tokens, at, 1);
  }
  return undefined;
}
