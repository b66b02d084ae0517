// Values that are no secret under any key. A reader needs them: they say where a secret comes from, or that there is none.
import { looksGenerated } from "./generated.ts";
import { HAS_HINT, setOf, wordsOf } from "./key-names.ts";
import type { Literals } from "./source/literals.ts";

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const KEYWORDS = setOf(`true false yes no on off null nil none undefined empty unset unknown default auto n/a ok passed
  string str text bytes int integer number bool boolean object array any optional required nullable hashed hidden
  encrypted masked redacted filtered enabled disabled read write inherit include omit same-origin bearer basic digest
  function symbol invalid wrong utf-8 utf8 ascii latin1 latin-1 hex base64 binary`);
/** A form's label for a password, outside a file of translations */
const LABEL =
  /^(?:passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|heslo|пароль|lösenord|passord|adgangskode|salasana|şifre|parola|jelszó):?$/i;
const SCHEME = /^(?:Bearer|Basic|[Tt]oken) /;
const REFERENCE = anyOf(
  "",
  /^(?:\$[A-Z_][A-Z\d_]*|\$\d|\$\{:?[\w.]+(?::?-|:?\?[^}]*)?\}|\$\([\w.]+\)|%\w+%)$/,
  /^(?:\$?\{\{[\w .|()-]*\}\}|\$\(cat [\w./$-]+\)|%?env\([\w:]+\)%?|<\/?\|?[A-Za-z_ -]+\|?>|\[[A-Za-z_ -]+\]|<%=.*%>)$/,
  /^(?:\$\{\{[^"']*\}\}|\{%.*%\}|\$\{[\w.?[\]]+\})$/,
  // A dependency's version, as of `jsonwebtoken`
  /^[~^]?\d{1,3}\.\d{1,3}\.\d{1,3}$/,
);
const PLACEHOLDER = anyOf(
  "i",
  /^[^a-z\d\u00c0-\u1fff\u3000-\ud7ff]{0,5}$|^[*•.…_#-]+$|^(?:[a-z]{2,8}[-_]){0,2}(?:x{3,}[-_]?)*(?:x{3}|\.{3}|…|\*{3,})$/,
  /^(?:your|insert|replace|enter|put|add)(?:[-_ ][a-z\d]+){0,4}[-_ ]?(?:key|token|secret|password|here)$/,
  /^your(?:api|secret|access)?(?:key|token|secret|password)$|^(?:change|replace)[-_ ]?(?:me|this)!?$|^(?:todo|tbd|placeholder)$/,
);
const URL = /^[a-z][a-z\d+]{1,15}:\/\/(?:[^\s@]*@)?(\S*)$/;
const PATH = /^(?:\.{1,2}|~)\/[\w./-]*$|^(?:\/[a-z_.:{][a-z_.{}-]*\d?)+\/?$/;
const DATA_EXTENSIONS = "pem|key|crt|p12|pfx|jks|json|ya?ml|txt|html?";

export function fileNamePattern(languages: readonly Literals[]): RegExp {
  const extensions = [DATA_EXTENSIONS, ...languages.flatMap(({ scriptExtensions = [] }) => scriptExtensions)];
  return new RegExp(String.raw`^[\w./-]+\.(?:${extensions.join("|")})$`);
}

/** With a key's own words, these make the name of a field, and not a value that somebody chose. */
const NAMING_WORDS = setOf(`x api access auth oauth client user db database app current new old confirm confirmation id
  key token field input header param pref proxy refresh session http ssl tls keystore truststore login reset hash set
  base priv`);
const NAME = anyOf(
  "",
  /^[A-Z]{2,}\d?(?:_[A-Z]+\d?)+$/,
  /^[Xx](?:-[A-Za-z]+)+$|^[A-Z][A-Za-z]+(?:-[A-Z][A-Za-z]+)*-(?:Key|Token|Auth[a-z]*)$/,
  /^[A-Za-z_@][A-Za-z_-]*\d?(?:(?:\.|\/|::?)[A-Za-z_-]+\d?)+$/,
);
/** How a made-up password starts, and a name does not. */
const MADE_UP = /^(?:my|super|very|top|dev|test)[-_. ]/i;
const FLAG = /^--[a-z][a-z-]*=?$/;

const FORMAT_FIELD =
  /%(?:\(\w+\)|\d\$)?[sdvqr](?![A-Za-z\d])|[$#]?\{\{?[\w.!\][ -]{0,60}\}\}?|(?<!\$)\{\w{0,40}:[\w?#.<>]{1,4}\}/g;
const PATTERN =
  /^\^(?=.*[[\\.|]).*\$$|\[\^?(?:a-z|A-Z|0-9|a-f|\\[dws])|\\[dwsS][+*{]|\(\?[:=!i]|\(\.[*+]\??\)|^\.[*+]|\.\*$/;
const RULES = /^(?:required|nullable|sometimes|string|confirmed|(?:min|max):\d+)(?:\|[\w:,]+)*$/;

const PLAIN_WORD = /^[("'`*]*(?:[A-Za-z\u00c0-\uffff][A-Za-z\u00c0-\uffff'’/_-]*|\d{1,4}|[-–&])[)"'`*]*[.,:;!?…]{0,3}$/;
const MESSAGE_WORDS =
  /\b(?:must|required|invalid|enter|please|cannot|can't|should|missing|incorrect|match|least|too|forgot|confirm|expired|failed|provided?|specified|used)\b/i;
const SENTENCE_WORDS =
  /\b(?:the|an?|to|of|is|are|for|in|if|or|and|your|with|not|password|token|key|secret)s?\b|[.?!:]$/i;
/** Nobody types a password in these scripts alone. */
const UNSPACED = /^[\u0e00-\u0e7f\u3000-\ud7ff\uff00-\uffef]+$/;

/** A reference, a keyword or a blank to fill in. It is harmless wherever it stands, even in a URL. */
export function isPlaceholder(value: string): boolean {
  const own = value.replace(SCHEME, "");
  return KEYWORDS.has(own.toLowerCase()) || REFERENCE.test(own) || PLACEHOLDER.test(own) || isFormat(own);
}

export const isHarmless = (value: string, key: string): boolean =>
  isPlaceholder(value) ||
  isPathOrUrl(value) ||
  isName(value, key) ||
  [PATTERN, RULES, LABEL].some((pattern) => pattern.test(value)) ||
  isMessage(value);

/** A URL's login is found by its shape, but its path may be a secret too. */
const isPathOrUrl = (value: string): boolean =>
  PATH.test(value) ||
  URL.exec(value)?.[1]
    ?.split(/[/?&=.]/)
    .some(looksGenerated) === false;

/** Whether it names a field, a header, a variable, a property or a flag. */
function isName(value: string, key: string): boolean {
  if (FLAG.test(value) || /^(?:Proxy|WWW)-Authenticate$/.test(value)) return true;
  if (!HAS_HINT.test(value) || MADE_UP.test(value) || looksGenerated(value)) return false;
  if (NAME.test(value)) return true;
  if (!/^[#.:@$]?[A-Za-z_ -]+[12]?[:.]?$/.test(value)) return false;
  const own = wordsOf(key);
  const letters = (name: string): string => name.replace(/[^a-z]/gi, "").toLowerCase();
  const isFamiliar = (word: string): boolean => own.includes(word) || NAMING_WORDS.has(word) || word === "password";
  return letters(value) === letters(key) || wordsOf(value).every(isFamiliar);
}

function isFormat(value: string): boolean {
  const rest = value.replace(FORMAT_FIELD, "");
  return rest !== value && /^[A-Za-z\s_:;,./=@|-]*$/.test(rest);
}

/** A passphrase has several words too, but neither a message's words nor its capital. */
function isMessage(value: string): boolean {
  const words = value.replace(FORMAT_FIELD, "0").split(/\s+/);
  if (words.length < 2) return UNSPACED.test(value);
  if (words.filter((word) => PLAIN_WORD.test(word)).length < 0.75 * words.length) return false;
  if (MADE_UP.test(value)) return false;
  return MESSAGE_WORDS.test(value) || (/^[A-Z\u00c0-\uffff]|[:,] /.test(value) && SENTENCE_WORDS.test(value));
}
