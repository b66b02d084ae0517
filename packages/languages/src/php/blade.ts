// A Blade view is read as PHP: all but its code is blanked, so that every offset stays.

import type { Walk } from "../facts/extractor.ts";
import { countStep } from "../syntax/limits.ts";
import { addAnnotations } from "./services/annotations.ts";

const OPENING = /@?\{\{(?:--)?|@?\{!!|<\?(?:php\b|=)|(?<![\w@])@(\w+)[ \t]*(\()?|(?<=\s:[\w-]+=)"/g;
const CLOSERS: Readonly<Record<string, string>> = { "{{": "}}", "{!!": "!!}", "<?php": "?>", "<?=": "?>", '"': '"' };
const OF_STYLE_SHEETS = /^(media|supports|container|import|layer|scope)$/;
const LOOPS: Readonly<Record<string, string>> = { for: "for", foreach: "foreach", forelse: "foreach" };
const BRACKET_OR_STRING = /[()]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/gs;

/** What stands for some text, and the offset at which that ends. */
type Piece = [code: string, end: number];

/** A bracket that is never closed would otherwise be followed to the end of the file, once for each directive. */
const LONGEST_ARGUMENTS = 8000;

function closingBracket(text: string, start: number): number | undefined {
  let depth = 1;
  for (const { 0: found, index } of text.slice(start, start + LONGEST_ARGUMENTS).matchAll(BRACKET_OR_STRING)) {
    countStep();
    depth += Number(found === "(") - Number(found === ")");
    if (depth === 0) return start + index;
  }
  return undefined;
}

/** Each piece starts by ending the one before it, since only its opening is sure to have room. */
function pieceAt(text: string, { 0: opening, 1: directive, 2: bracket, index }: RegExpExecArray): Piece {
  const start = index + opening.length;
  const upTo = (closer: string): number => {
    const end = text.indexOf(closer, start);
    return end < 0 ? text.length : end;
  };
  const between = (closer: string): Piece => {
    const end = upTo(closer);
    return [`${";".padEnd(opening.length)}${text.slice(start, end)}\n`, end + closer.length];
  };
  if (opening === "{{--") return ["", upTo("--}}")];
  if (directive === "verbatim") return ["", upTo("@endverbatim")];
  if (directive === "php" && !bracket) return between("@endphp");
  // Scripts bind attributes in the same way, but not to anything with a variable or a class in it.
  if (opening === '"' && !/^[^"]*(\$(?!\{|(event|el|refs|store)\b)|::)/.test(text.slice(start, upTo('"'))))
    return ["", start];
  if (CLOSERS[opening]) return between(CLOSERS[opening]);
  if (!directive || !bracket || OF_STYLE_SHEETS.test(directive)) return ["", start];
  const end = closingBracket(text, start);
  // It stays a syntax error, so that the file is not taken for fully read.
  if (end === undefined) return [";=;", start];
  const loop = Object.hasOwn(LOOPS, directive) ? LOOPS[directive] : "";
  const [open, close] = loop ? "()" : "[]";
  return [`;${loop}`.padEnd(opening.length - 1) + open + text.slice(start, end) + close, end + 1];
}

function codeOf(text: string): string {
  let code = "";
  OPENING.lastIndex = 0;
  for (let found = OPENING.exec(text); found; found = OPENING.exec(text)) {
    const [piece, end] = pieceAt(text, found);
    code += " ".repeat(found.index - code.length) + piece;
    OPENING.lastIndex = end;
  }
  return `<?${code.padEnd(2).slice(2)};`;
}

export const walk: Walk = (text, parse, scope) => {
  const { root, errors } = parse(scope.file.path.endsWith(".blade.php") ? codeOf(text) : text);
  scope.visit(root);
  addAnnotations(root, text, parse);
  return errors.length === 0;
};
