// Finds secrets that are known by their own look, or by the words before them, under any key or none.
import { matchAt, type Span } from "./spans.ts";

/** In each, the first group is the secret. */
const SHAPES = [
  // A password in a URL, which may hold an @ or a / of its own. A port before a path is none.
  /:\/\/[^\s:/"'<>]{0,100}:(?!\d{1,5}[/?#,]|\$\{?\w{1,80}\}?\/)([^\s"'<>]{1,200})@(?=[\w[$<{])/dg,
  /https?:\/\/([\w%.~-]{1,200})@/dg,
  /\w:([^\s:"'<>]{1,200})@(?:tcp|unix)\(/dg,
  /hooks\.slack\.com\/services\/([\w/]{8,200})/dg,
  /discord(?:app)?\.com\/api\/webhooks\/([\w/-]{8,200})/dg,
  /[?&]sig(?:nature)?=([\w%+/=-]{8,400})/dgi,
  /\b(?:Bearer|Basic) ((?=[\w.~+/-]{0,40}[\d=])[\w.~+/=-]{8,4000})/dg,
  /"auth"[ \t]{0,8}:[ \t]{0,8}"([\w+/=]{12,4000})"/dg,
  /\bIDENTIFIED (?:WITH \w{1,40} )?(?:BY|AS) (?:PASSWORD )?('[^'\n]{1,200}'|"[^"\n]{1,200}"|[^\s;]{1,200})/dgi,
  /\bPASSWORD(?:\(| FOR [^\s=]{1,200} ?= ?|\w{0,40} [\w() ]{1,60} DEFAULT )'([^'\n]{1,200})'/dgi,
  /\b(?:mysql|mariadb)\w{0,8} [^\n]{0,200}?(?<= )-p(\S{1,200})/dg,
  /\b(?:sshpass|docker login) [^\n]{0,200}?(?<= )-p ?(\S{1,200})/dg,
  /\bcurl [^\n]{0,300}?(?<= )(?:-u|--user)[ =]["']?[^\s:]{0,100}:([^\s"']{1,200})/dg,
  // In a sentence, a value is quoted or has a digit.
  /\b(?:password|passphrase|secret|token|key) is:? ((?<mark>["'`])[^\s"'`]{1,200}\k<mark>|(?=[^\s\d]{0,40}\d)[^\s"'`]{5,200}[^\s.,)])/dgi,
  // Tokens whose issuers mark them
  /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_(?:live|test)_|whsec_|npm_|pypi-|hf_|sk-)(?=[\w-]{0,60}\d)[\w-]{20,400})/dg,
  /\b((?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{35})/dg,
  /(?<![\w-])(eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{0,2000})/dg,
];

const PEM_MARK = /-----(BEGIN|END) [A-Z\d ]{1,60}-----/g;
const BASE64_LINES = /(?:(?:\s|\\n){1,80}[A-Za-z\d+/=]{16,}){1,2000}/y;

export const shapesIn = (text: string): Span[] =>
  SHAPES.flatMap((shape) => [...text.matchAll(shape)].flatMap(({ indices }) => (indices?.[1] ? [indices[1]] : [])));

/** The marks stay, so that a reader knows what was there. A block that lacks its end runs while it looks like one. */
export function pemBlocksIn(text: string): Span[] {
  const marks = [...text.matchAll(PEM_MARK)];
  return marks.flatMap(({ 0: mark, 1: side, index }, place): Span[] => {
    if (side === "END") return [];
    const [start, next] = [index + mark.length, marks[place + 1]];
    return [[start, next?.[1] === "END" ? next.index : start + (matchAt(BASE64_LINES, text, start)?.[0].length ?? 0)]];
  });
}
