// A file as its brackets and indentation show it, with no parser.
import { type Literals, literalsIn } from "@vital/text";
import type { Span } from "../node.ts";
import { blanked } from "../rewrite.ts";

/** Spans its code, without the space and comments around it. A literal of several lines lies in the line that opens it. */
export interface Line extends Span {
  indent: number;
  /** With comments blanked, and zeros for literals. */
  code: string;
}

const TAB = "    ";
/** Such a line may stand as far left as the one that it continues. */
const CONTINUATION =
  /^(?:[{.?>|]|(?:else|elif|elsif|catch|except|finally|rescue|ensure|where|when)\b(?!\s*[=.]|\??: \S)|:\s|&&|& |=>)/;
const LABEL = /^(?:(?:case|default)\b.*|[\w ]+):$/;
const STARTS_WITH_OPERATOR = /^[-+*/%^&!?=<,.;:~\\]/;

export const isLabel = ({ code }: Line): boolean => LABEL.test(code);

export const isContinuation = ({ code }: Line): boolean => CONTINUATION.test(code);

/** The text with its comments blanked, and zeros over its literals and their line breaks. */
export function codeOf(text: string, literals: Literals): string {
  let [code, end] = ["", 0];
  for (const span of literalsIn(text, literals).spans) {
    if (span.start < end) continue;
    const hidden = span.isComment ? blanked(text.slice(span.start, span.end)) : "0".repeat(span.end - span.start);
    code += text.slice(end, span.start) + hidden;
    end = span.end;
  }
  return code + text.slice(end);
}

/** `source` is the text before any of it was blanked. */
export function linesOf(code: string, source: string): Line[] {
  const lines = [...code.matchAll(/^([ \t]*)(\S.*)/gm)].map(({ index, 1: space = "", 2: rest = "" }) => {
    const [start, own] = [index + space.length, rest.trimEnd()];
    // A comment or a macro before the code is no indentation.
    const indent = source.slice(index, start).replace(/\S.*/, "").replaceAll("\t", TAB).length;
    return { start, end: start + own.length, indent, code: own };
  });
  // A heredoc or a few stray marks at the margin do not end the blocks around them.
  for (const [index, line] of lines.entries()) {
    const [above, below] = [lines[index - 1], lines[index + 1]];
    if (line.indent === 0 && above?.indent && below?.indent && STARTS_WITH_OPERATOR.test(line.code))
      line.indent = (/^(?:end\b|[)\]}])/.test(below.code) ? above : below).indent;
  }
  return lines;
}
