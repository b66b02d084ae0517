// Finds secrets by their own shape, or by the words before them. They need no key.
import { looksGenerated } from "./generated.ts";
import { isPlaceholder } from "./harmless.ts";
import { type Context, isSecretValue, withoutLimit } from "./judge.ts";
import { matchAt, type Span } from "./spans.ts";

interface Shape {
  /** Its first group is the secret. */
  pattern: RegExp;
  /** A further condition on the secret. */
  test?: (value: string, context: Context) => boolean;
}

const isRealPassword = (value: string): boolean => !/^(?:pass(?:word|wd)?|pwd?|token|[$:][a-z_]+|\?)$/i.test(value);
const hasDigits = (value: string, context: Context): boolean => isSecretValue(value, "", "likely", context);

/** In source, a shape with no hint in it is found only near a match of `PART_OF_SHAPE`, in `source/prefilter.ts`. */
const SHAPES: Shape[] = [
  // A password in a URL, which may hold an @ or a / of its own. A port before a path is not one.
  {
    pattern:
      /:\/\/[^\s:/"'<>]{0,100}:(?!\d{1,5}[/?#,]|(?:\$\{?\w{1,80}\}?|\{\w{0,80}\}|%[sd])\/)([^\s"'<>]{1,200})@(?=[\w[$<{%])/dg,
    test: isRealPassword,
  },
  {
    pattern: /https?:\/\/([\w%.~-]{1,200})@/dg,
    test: (value, context) => value.length >= 12 && hasDigits(value, context),
  },
  { pattern: /\w:([^\s:"'<>]{1,200})@(?:tcp|unix)\(/dg, test: isRealPassword },
  { pattern: /hooks\.slack\.com\/services\/([\w/]{8,200})/dg },
  { pattern: /discord(?:app)?\.com\/api\/webhooks\/([\w/-]{8,200})/dg },
  { pattern: /[?&]sig(?:nature)?=([\w%+/=-]{8,400})/dgi },
  {
    pattern: /\b(?:Bearer|Basic) ([\w.~+/-]{6,4000}={0,2})/dg,
    test: (value, context) => value.length >= 8 && (hasDigits(value, context) || /[A-Z].*=$/.test(value)),
  },
  { pattern: /"auth"[ \t]{0,8}:[ \t]{0,8}"([\w+/=]{12,4000})"/dg },
  { pattern: /\bIDENTIFIED (?:WITH \w{1,40} )?(?:BY|AS) (?:PASSWORD )?['"]((?<=')[^'\n]{1,200}|[^"\n]{1,200})/dgi },
  { pattern: /\bIDENTIFIED BY (?!PASSWORD )([^\s;'"]{1,200})/dg },
  { pattern: /\bPASSWORD(?:\(| FOR [^\s=]{1,200} ?= ?|\w{0,40} [\w() ]{1,60} DEFAULT )'([^'\n]{1,200})'/dg },
  {
    pattern:
      /\b(?:USER|ROLE) [^\n']{1,100}? PASSWORD '([^'\n]{1,200})'|\bpassword\w{0,40} [\w() ]{1,60} DEFAULT '([^'\n]{1,200})'/dgi,
  },
  { pattern: /\b(?:mysql|mariadb)\w{0,8} [^\n]{0,200}?(?<= )-p(\S{1,200})/dg },
  { pattern: /\b(?:sshpass|docker login) [^\n]{0,200}?(?<= )-p ?(\S{1,200})/dg },
  { pattern: /\bcurl [^\n]{0,300}?(?<= )(?:-u|--user)[ =]["']?[^\s:]{0,100}:([^\s"']{1,200})/dg, test: isRealPassword },
  // In a sentence, a value is quoted or has a digit.
  {
    pattern: /(?:password|passphrase|secret) (?:is(?: now)?|was|to):? ["'`]([^\s"'`]{3,200})["'`]/dgi,
    test: (value, context) => isSecretValue(value, "password", "sure", withoutLimit(context)) && !value.endsWith("()"),
  },
  {
    pattern:
      /(?:password|passphrase|secret|token|\bkey|_key) (?:is(?: now)?|was|to):? ["'`]?([^\s"'`]{5,200}[^\s"'`.,)])/dgi,
    test: (value, context) => hasDigits(value, context) && !/[([]/.test(value),
  },
  // Tokens with their issuer's prefix
  {
    pattern:
      /\b((?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|xox[abeprs]-|xapp-(?=\d)|[sr]k_(?:live|test)_|whsec_)(?=[\w-]{0,60}\d|[A-Za-z]{20})[\w-]{16,400})/dg,
  },
  {
    pattern:
      /\b((?:npm_|pypi-|hf_|sk-|do[opr]_v1_|shp(?:at|ss|ca)_|dckr_pat_|GOCSPX-|AGE-SECRET-KEY-|SG\.[\w-]{16,32}\.|ya29\.|hvs\.)[\w-]{20,400})/dg,
    test: looksGenerated,
  },
  { pattern: /\b((?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{35})/dg },
  { pattern: /(?<![\w-])(eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{0,2000})/dg },
];

/** The header of a PEM block that is public. */
export const PUBLIC_BLOCK = /CERTIFICATE|PUBLIC KEY|CRL|SIGNATURE|SIGNED MESSAGE|PARAMETERS/;

const PEM_MARK = /-----(BEGIN|END) [A-Z\d ]{1,60}-----/g;
const BASE64_LINES = /(?:(?:\s|\\n){1,80}[A-Za-z\d+/=]{16,}){1,2000}/y;

export function shapesIn(text: string, context: Context): Span[] {
  // Most texts have no shape, and `matchAll` would copy each pattern for each of them.
  return SHAPES.filter(({ pattern }) => text.search(pattern) >= 0).flatMap(({ pattern, test }) =>
    [...text.matchAll(pattern)].flatMap(({ indices }): Span[] => {
      const span = indices?.[1] ?? indices?.[2];
      const value = span ? text.slice(...span) : "";
      return span && !isPlaceholder(value) && (test?.(value, context) ?? true) ? [span] : [];
    }),
  );
}

/** The BEGIN and END lines stay, to show what was there. A block with no END runs to its last line of base 64. */
export function pemBlocksIn(text: string): Span[] {
  const marks = [...text.matchAll(PEM_MARK)];
  return marks.flatMap(({ 0: mark, 1: side, index }, place): Span[] => {
    if (side === "END" || PUBLIC_BLOCK.test(mark)) return [];
    const [start, next] = [index + mark.length, marks[place + 1]];
    return [[start, next?.[1] === "END" ? next.index : start + (matchAt(BASE64_LINES, text, start)?.[0].length ?? 0)]];
  });
}
