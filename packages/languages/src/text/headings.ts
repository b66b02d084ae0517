// Finds Markdown's headings, by CommonMark's rules for blocks.
import { fencedIn } from "@vital/text";

const ATX = /^ {0,3}(#{1,6})(?:[ \t]+(.*))?$/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
const RULE = /^ {0,3}(?:[-*_][ \t]*){3,}$/;
/** A list, a quotation, a table or HTML. Nothing up to the next blank line is a paragraph that could be underlined. */
const OTHER_BLOCK = /^ {0,3}(?:[-*+](?:\s|$)|\d{1,9}[.)]\s|[>|]|<\/?[A-Za-z])/;
const INDENTED = /^(?: {4}|\t)/;
/** HTML in which no line is Markdown, with what ends it. */
const RAW_HTML: [start: RegExp, end: RegExp][] = [
  [/^ {0,3}<!--/, /-->/],
  [/^ {0,3}<(?:pre|script|style|textarea)\b/i, /<\/(?:pre|script|style|textarea)>/i],
];
const LONGEST_TITLE = 300;

export interface Heading {
  level: number;
  /** Without its markup. */
  title: string;
  line: number;
  /** Of its underline, if it has one. */
  lastLine: number;
}

export function headingsIn(lines: readonly string[]): Heading[] {
  const fences = new Map(fencedIn(lines).map(({ first, last }) => [first, last]));
  const headings: Heading[] = [];
  // The index at which the open paragraph starts, or that another block is open.
  let open: number | "other" | undefined;
  let rawEnd: RegExp | undefined;
  for (let index = 0; index < lines.length; index++) {
    const whole = lines[index] ?? "";
    const line = whole.slice(0, LONGEST_TITLE);
    const [atx, underline] = [ATX.exec(line), UNDERLINE.exec(line)?.[1]];
    const paragraph = open;
    rawEnd ??= RAW_HTML.find(([start]) => start.test(line))?.[1];
    open = undefined;
    if (rawEnd) rawEnd = rawEnd.test(whole) ? undefined : rawEnd;
    else if (fences.has(index)) index = fences.get(index) ?? index;
    else if (atx) {
      headings.push({ level: atx[1]?.length ?? 1, title: plain(atx[2] ?? ""), line: index + 1, lastLine: index + 1 });
    } else if (underline && typeof paragraph === "number") {
      const title = plain(lines.slice(paragraph, index).join(" "));
      headings.push({ level: underline.startsWith("=") ? 1 : 2, title, line: paragraph + 1, lastLine: index + 1 });
    } else if (OTHER_BLOCK.test(line) && !RULE.test(line)) open = "other";
    else if (whole.trim() && !RULE.test(line)) open = paragraph ?? (INDENTED.test(line) ? undefined : index);
  }
  return headings;
}

/** Leaves the words that a reader sees: no images, addresses, tags or anchors. */
const plain = (title: string): string =>
  title
    .slice(0, LONGEST_TITLE)
    .replace(/!\[[^\]]*(?:\]\([^)]*\)?)?|\{#[^}]*\}|<\/?[a-z][^<>]*>|&\w+;/g, " ")
    .replace(/\]\([^)]*\)?|\]\[[^\]]*\]/g, " ")
    .replace(/(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu, "");
