// Finds secrets that are known by their own look, or by the words before them, under any key or none.
import { looksGenerated } from "./generated.ts";
import { isStandIn } from "./harmless.ts";
import { isSecretValue } from "./judge.ts";
import { matchAt, type Span } from "./spans.ts";

interface Shape {
  /** A text without this, in any case, has no match. It is far quicker to look for. */
  clue: RegExp;
  /** Its first group is the secret. */
  pattern: RegExp;
  /** What the secret must pass too. */
  test?: (value: string) => boolean;
}

const isChosen = (value: string): boolean => !/^(?:pass(?:word|wd)?|pwd?|token|[$:][a-z_]+|\?)$/i.test(value);
const hasDigits = (value: string): boolean => isSecretValue(value, "", "likely");

/** In source, a shape with no hint in it is sought only near a match of `OF_SHAPE`, in `source/clues.ts`. */
const WRITTEN_SHAPES: Shape[] = [
  // A password in a URL, which may hold an @ or a / of its own. A port before a path is none.
  {
    clue: /:\/\/[^\s:/]{0,100}:/,
    pattern:
      /:\/\/[^\s:/"'<>]{0,100}:(?!\d{1,5}[/?#,]|(?:\$\{?\w{1,80}\}?|\{\w{0,80}\}|%[sd])\/)([^\s"'<>]{1,200})@(?=[\w[$<{%])/dg,
    test: isChosen,
  },
  {
    clue: /:\/\/[^\s@/]{0,200}@/,
    pattern: /https?:\/\/([\w%.~-]{1,200})@/dg,
    test: (value) => value.length >= 12 && hasDigits(value),
  },
  { clue: /@(?:tcp|unix)\(/, pattern: /\w:([^\s:"'<>]{1,200})@(?:tcp|unix)\(/dg, test: isChosen },
  { clue: /hooks\.slack/, pattern: /hooks\.slack\.com\/services\/([\w/]{8,200})/dg },
  { clue: /api\/webhooks/, pattern: /discord(?:app)?\.com\/api\/webhooks\/([\w/-]{8,200})/dg },
  { clue: /[?&]sig/, pattern: /[?&]sig(?:nature)?=([\w%+/=-]{8,400})/dgi },
  {
    clue: /Bearer |Basic /,
    pattern: /\b(?:Bearer|Basic) ([\w.~+/-]{6,4000}={0,2})/dg,
    test: (value) => value.length >= 8 && (hasDigits(value) || /[A-Z].*=$/.test(value)),
  },
  { clue: /"auth"/, pattern: /"auth"[ \t]{0,8}:[ \t]{0,8}"([\w+/=]{12,4000})"/dg },
  {
    clue: /IDENTIFIED (?:WITH|BY|AS) /,
    pattern: /\bIDENTIFIED (?:WITH \w{1,40} )?(?:BY|AS) (?:PASSWORD )?['"]((?<=')[^'\n]{1,200}|[^"\n]{1,200})/dgi,
  },
  { clue: /IDENTIFIED BY /, pattern: /\bIDENTIFIED BY (?!PASSWORD )([^\s;'"]{1,200})/dg },
  {
    clue: /PASSWORD/,
    pattern: /\bPASSWORD(?:\(| FOR [^\s=]{1,200} ?= ?|\w{0,40} [\w() ]{1,60} DEFAULT )'([^'\n]{1,200})'/dg,
  },
  {
    clue: /PASSWORD/,
    pattern:
      /\b(?:USER|ROLE) [^\n']{1,100}? PASSWORD '([^'\n]{1,200})'|\bpassword\w{0,40} [\w() ]{1,60} DEFAULT '([^'\n]{1,200})'/dgi,
  },
  { clue: / -p/, pattern: /\b(?:mysql|mariadb)\w{0,8} [^\n]{0,200}?(?<= )-p(\S{1,200})/dg },
  { clue: / -p/, pattern: /\b(?:sshpass|docker login) [^\n]{0,200}?(?<= )-p ?(\S{1,200})/dg },
  {
    clue: /curl /,
    pattern: /\bcurl [^\n]{0,300}?(?<= )(?:-u|--user)[ =]["']?[^\s:]{0,100}:([^\s"']{1,200})/dg,
    test: isChosen,
  },
  // In a sentence, a value is quoted or has a digit.
  {
    clue: /(?:password|passphrase|secret) (?:is|was|to)/,
    pattern: /(?:password|passphrase|secret) (?:is(?: now)?|was|to):? ["'`]([^\s"'`]{3,200})["'`]/dgi,
    test: (value) => isSecretValue(value, "password", "sure") && !value.endsWith("()"),
  },
  {
    clue: /(?:password|passphrase|secret|token|key) (?:is|was|to)/,
    pattern:
      /(?:password|passphrase|secret|token|\bkey|_key) (?:is(?: now)?|was|to):? ["'`]?([^\s"'`]{5,200}[^\s"'`.,)])/dgi,
    test: (value) => hasDigits(value) && !/[([]/.test(value),
  },
  // Tokens whose issuers mark them
  {
    clue: /gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|xox[abeprs]-|xapp-\d|[sr]k_(?:live|test)_|whsec_/,
    pattern:
      /\b((?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_)(?=[\w-]{0,60}\d|[A-Za-z]{20})[\w-]{16,400})/dg,
  },
  {
    clue: /\b(?:npm_|pypi-|hf_|sk-|do[opr]_v1_|shp(?:at|ss|ca)_|dckr_pat_|GOCSPX-|AGE-SECRET-KEY-|SG\.|ya29\.|hvs\.)/,
    pattern:
      /\b((?:npm_|pypi-|hf_|sk-|do[opr]_v1_|shp(?:at|ss|ca)_|dckr_pat_|GOCSPX-|AGE-SECRET-KEY-|SG\.[\w-]{16,32}\.|ya29\.|hvs\.)[\w-]{20,400})/dg,
    test: looksGenerated,
  },
  { clue: /AKIA|ASIA|AIza/, pattern: /\b((?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{35})/dg },
  { clue: /\.eyJ/, pattern: /(?<![\w-])(eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{0,2000})/dg },
];
const SHAPES = WRITTEN_SHAPES.map((shape): Shape => ({ ...shape, clue: new RegExp(shape.clue, "i") }));

export const MAY_HAVE_SHAPE = new RegExp([...new Set(SHAPES.map(({ clue }) => clue.source))].join("|"), "i");

/** The mark of a PEM block that is meant to be handed out. */
export const PUBLIC_BLOCK = /CERTIFICATE|PUBLIC KEY|CRL|SIGNATURE|SIGNED MESSAGE|PARAMETERS/;

const PEM_MARK = /-----(BEGIN|END) [A-Z\d ]{1,60}-----/g;
const BASE64_LINES = /(?:(?:\s|\\n){1,80}[A-Za-z\d+/=]{16,}){1,2000}/y;

export function shapesIn(text: string): Span[] {
  return SHAPES.filter(({ clue }) => clue.test(text)).flatMap(({ pattern, test }) =>
    [...text.matchAll(pattern)].flatMap(({ indices }): Span[] => {
      const span = indices?.[1] ?? indices?.[2];
      const value = span ? text.slice(...span) : "";
      return span && !isStandIn(value) && (test?.(value) ?? true) ? [span] : [];
    }),
  );
}

/** The marks stay, so that a reader knows what was there. A block that lacks its end runs while it looks like one. */
export function pemBlocksIn(text: string): Span[] {
  const marks = [...text.matchAll(PEM_MARK)];
  return marks.flatMap(({ 0: mark, 1: side, index }, place): Span[] => {
    if (side === "END" || PUBLIC_BLOCK.test(mark)) return [];
    const [start, next] = [index + mark.length, marks[place + 1]];
    return [[start, next?.[1] === "END" ? next.index : start + (matchAt(BASE64_LINES, text, start)?.[0].length ?? 0)]];
  });
}
