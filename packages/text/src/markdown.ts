// Markdown's fenced blocks and headings, from markdown-it's block tokens.
import type { MarkdownIt, StateBlock, Token } from "markdown-it";

const FRONT_MATTER_ENDS = new Map([
  ["---", /^(---|\.\.\.)\s*$/],
  ["+++", /^\+\+\+\s*$/],
]);
/** The indentation, quotation marks and list marker before a fence. */
const FENCE_MARGIN = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(?=`{3,}[^`]*$|~~~)/;
/** A fence that is indented so much further than the open one is part of its text. */
const NESTED_INDENT = 4;
/** Any tag but those whose content is never Markdown. */
const WRAPPING_TAG = /^ {0,3}<(?!!--|(?:pre|script|style|textarea)\b)/i;
/** A list, a quotation, a table or a tag. Dashes below one are a rule, and make no heading. */
const OTHER_BLOCK = /^ {0,3}(?:[-*+](?:\s|$)|\d{1,9}[.)]\s|[>|]|<\/?[A-Za-z])/;
const LONGEST_SLUG = 48;

export interface FencedBlock {
  /** The indexes of its two fences. With no closing one, `last` is past the end. */
  first: number;
  last: number;
  /** In lower case. Empty if it names none. */
  language: string;
}

export interface Heading {
  level: number;
  /** With its inline markup. */
  title: string;
  line: number;
  /** Of its underline, if it has one. */
  lastLine: number;
}

/** The front matter and the fenced blocks, in order. Those in HTML comments count too, since they may hold secrets. */
export function fencedBlocksIn(lines: readonly string[]): FencedBlock[] {
  const tokens = lines.some((line) => FENCE_MARGIN.test(line)) ? parse(lines, { html: false }) : [];
  const blocks = tokens
    .filter(({ type }) => type === "fence")
    .map(({ map, content, info }): FencedBlock => {
      const first = map?.[0] ?? 0;
      const language = /^[ \t{.]*([\w+#-]*)/.exec(info)?.[1] ?? "";
      return { first, last: first + content.split("\n").length, language: language.toLowerCase() };
    });
  const last = frontMatterEnd(lines);
  return last > 0 ? [{ first: 0, last, language: "yaml" }, ...blocks] : blocks;
}

export function headingsIn(lines: readonly string[]): Heading[] {
  // CommonMark reads HTML up to a blank line, but MDX and many READMEs have Markdown right below a tag.
  const escaped = lines.map((line) => (WRAPPING_TAG.test(line) ? `\\${line}` : line));
  const tokens = parse(escaped, { html: true });
  return tokens.flatMap(({ type, tag, map }, index): Heading[] => {
    const [first = 0, end = 0] = map ?? [];
    if (type !== "heading_open" || lines.slice(first, end - 1).some((line) => OTHER_BLOCK.test(line))) return [];
    return [{ level: Number(tag.slice(1)), title: tokens[index + 1]?.content ?? "", line: first + 1, lastLine: end }];
  });
}

/** The index of the line that closes the front matter, or -1. A rule on the first line has a blank one below it. */
function frontMatterEnd(lines: readonly string[]): number {
  const end = lines[1]?.trim() ? FRONT_MATTER_ENDS.get(lines[0]?.trimEnd() ?? "") : undefined;
  return end ? lines.findIndex((line, index) => index > 0 && end.test(line)) : -1;
}

let parser: MarkdownIt | undefined;

/** It leaves lists and quotations as paragraphs. Their nesting takes quadratic time, and hides what is too deep. */
function createParser(): MarkdownIt {
  // Loading takes over 10 ms, which most queries need not spend. Unlike `import`, `require` is both lazy and synchronous.
  const create: typeof import("markdown-it").default = require("markdown-it");
  const created = create("zero").enable(["code", "fence", "hr", "html_block", "heading", "lheading"]);
  created.block.ruler.before("fence", "indent_nested_fences", indentNestedFences);
  created.block.ruler.before("code", "drop_paragraph", dropParagraph);
  return created;
}

/** Fences are moved to the margin first, so that one is found at any indentation and only a fence closes it. */
function parse(lines: readonly string[], options: { html: boolean }): Token[] {
  const skipped = frontMatterEnd(lines);
  const margins = lines.map((line) => FENCE_MARGIN.exec(line)?.[0].length);
  const source = lines.map((line, index) => (index > skipped ? line.slice(margins[index]) : "")).join("\n");
  const tokens: Token[] = [];
  parser ??= createParser();
  parser.set(options).block.parse(`${source}\n`, parser, { margins }, tokens);
  return tokens;
}

/** A rule that matches nothing. It frees the last paragraph's three tokens, which would take most of the memory. */
function dropParagraph({ tokens }: StateBlock): boolean {
  if (tokens.at(-1)?.type === "paragraph_close") tokens.length -= 3;
  return false;
}

/** A rule that matches nothing. Before a fence is read, it indents again the fences that were nested in it. */
function indentNestedFences(state: StateBlock, first: number, end: number): boolean {
  const margins = state.env.margins as (number | undefined)[];
  const own = margins[first];
  for (let line = first + 1; own !== undefined && line < end; line++) {
    if ((margins[line] ?? Infinity) < own + NESTED_INDENT) break;
    state.sCount[line] = NESTED_INDENT;
  }
  return false;
}

/** A heading as a link's anchor spells it. It holds none of the marks that mean something in an id or a shell. */
export function slugOf(title: string): string {
  const start = title.slice(0, 4 * LONGEST_SLUG).toLowerCase();
  const slug = (start.replace(/['’]/g, "").match(/[\p{L}\p{N}\p{M}_]+/gu) ?? []).join("-");
  if (slug.length <= LONGEST_SLUG) return slug;
  const lastBreak = slug.lastIndexOf("-", LONGEST_SLUG);
  return lastBreak > 0 ? slug.slice(0, lastBreak) : [...slug].slice(0, LONGEST_SLUG).join("");
}
