// A string or a comment that was left open runs on to the next one's quote, and from there code and text change places.
import { sum } from "@vital/model";
import { type Literals, literalsIn } from "@vital/text";
import { countStep } from "../limits.ts";
import type { Span } from "../node.ts";
import { NO_TOKEN } from "../rewrite.ts";

/** Each costs two scans of the file. */
const MOST_TRIED = 40;
const OPENER = /^(?:"""|'''|\/\*)/;
const STRAY_MARK = /["`]|\*\//g;
/** What starts the text of a string, but hardly follows its closing quote. */
const TEXT_AFTER_QUOTE = /^["'`][\p{L}\p{N}/\\<#@$]/u;
const NESTED_OPENER = /[\s(]\/\*/;
/** Each line of it starts with a star. */
const DOC_COMMENT = /^.*(?:\n[ \t]*\*.*)*$/;

interface Reading {
  text: string;
  /** Where the literals start that may have been left open. */
  suspects: number[];
  /** What valid code hardly has. */
  faults: number;
  /** The lines of literals that stand left of their opener's line. */
  outdented: number;
}

/** Spoils the opener without which the file has the fewest faults, if there is one. Its line stays an error. */
export function withoutUnclosedLiteral(text: string, literals: Literals): string {
  const plain = read(text, literals);
  const others = plain.suspects.slice(0, plain.faults > 0 ? MOST_TRIED : 0).flatMap((start) => {
    const line = text.slice(start, text.indexOf("\n", start) + 1 || undefined).trimEnd();
    // The rest of the line may be code, or text with an apostrophe.
    const lengths = [OPENER.exec(line)?.[0].length ?? 1, line.length];
    return lengths.map((length) => text.slice(0, start) + NO_TOKEN.padEnd(length) + text.slice(start + length));
  });
  const better = others.map((other) => read(other, literals)).filter(({ faults }) => faults < plain.faults);
  return better.sort((a, b) => a.faults - b.faults || a.outdented - b.outdented)[0]?.text ?? text;
}

function read(text: string, literals: Literals): Reading {
  countStep();
  const { spans, unclosed } = literalsIn(text, literals);
  const textOf = ({ start, end }: Span): string => text.slice(start, end);
  const code = [...spans, { start: text.length }].map(({ start }, at) => text.slice(spans[at - 1]?.end, start));
  const long = spans.filter((span) => textOf(span).includes("\n"));
  const nested = long.filter((span) => span.isComment && NESTED_OPENER.test(textOf(span)));
  const runOn = spans.filter(({ end, isComment }) => !isComment && TEXT_AFTER_QUOTE.test(text.slice(end - 1, end + 1)));
  const strays = code.join(" ").match(STRAY_MARK) ?? [];
  const suspects = long.filter((span) => nested.includes(span) || !DOC_COMMENT.test(textOf(span)));
  return {
    text,
    suspects: [...unclosed, ...suspects.map(({ opener }) => opener)].sort((a, b) => a - b),
    faults: unclosed.length + strays.length + nested.length + runOn.length + Number(!isBalanced(code.join(""))),
    outdented: sum(suspects.map((span) => outdentedLinesOf(span, text))),
  };
}

const isBalanced = (code: string): boolean => code.split("{").length === code.split("}").length;

function outdentedLinesOf({ start, end }: Span, text: string): number {
  const lines = text.slice(text.lastIndexOf("\n", start) + 1, end).split("\n");
  const [margin = 0, ...indents] = lines.map((line) => line.search(/\S/));
  return indents.filter((indent) => indent >= 0 && indent < margin).length;
}
