// `#if` may stand anywhere, even inside a declaration. The parser is shown the code of its branches, and no directive.

import type { Span } from "./node.ts";
import { Rewrite } from "./rewrite.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)((?:\\[ \t]*\n|.)*)/gm;
const NEVER = /^\s*(?:0|false)\s*$/;

export interface Directive extends Span {
  name: string;
  /** All that follows its name, with comments and literals blanked. */
  rest: string;
}

/** Blanks comments and literals with their line breaks, since a directive continues after a multi-line comment. */
const unfolded = (source: string, commentsAndLiterals: RegExp): string =>
  source.replace(commentsAndLiterals, (text, comment) => (comment ? "" : '"').padEnd(text.length));

export const directivesIn = (source: string, commentsAndLiterals: RegExp): Directive[] =>
  directivesOf(unfolded(source, commentsAndLiterals));

const directivesOf = (code: string): Directive[] =>
  [...code.matchAll(DIRECTIVE)].map(({ index, 0: whole, 1: name = "", 2: rest = "" }) => {
    return { start: index + whole.indexOf("#"), end: index + whole.length, name, rest };
  });

/** It is left for the parser to report. A lone `#` is valid, and a script may start with `#!` or `#:`. */
const isMalformed = ({ name, rest }: Directive): boolean =>
  name === "define" ? !/^[\s\\]+[\p{L}_$]/u.test(rest) : name === "" && /^\s*[^\s!:]/.test(rest);

/** Keeps every branch where each holds whole declarations or statements, and otherwise the first. */
export function withoutDirectives(source: string, commentsAndLiterals: RegExp): string {
  const bare = source.includes("#") ? unfolded(source, commentsAndLiterals) : "";
  const directives = directivesOf(bare).filter((directive) => !isMalformed(directive));
  if (directives.length === 0) return source;
  const code = without(directives, bare);
  const dropped: Span[] = [];
  const open: Directive[][] = [];
  for (const directive of directives) {
    if (directive.name.startsWith("if")) open.push([directive]);
    else if (/^(?:el|endif)/.test(directive.name)) open.at(-1)?.push(directive);
    if (directive.name === "endif") dropped.push(...droppedBranches(open.pop() ?? [], code, dropped));
  }
  return without([...dropped, ...directives], source);
}

function without(spans: Span[], text: string): string {
  const rewrite = new Rewrite(text);
  for (const span of spans) rewrite.blank(span);
  return rewrite.apply();
}

/** `inner` has the branches that were dropped inside these. */
function droppedBranches(directives: Directive[], code: string, inner: Span[]): Span[] {
  const branches = directives.slice(0, -1).map(({ end, name, rest }, index) => ({
    start: end,
    end: directives[index + 1]?.start ?? end,
    isDead: name !== "else" && NEVER.test(rest),
  }));
  const [dead, live] = [branches.filter(({ isDead }) => isDead), branches.filter(({ isDead }) => !isDead)];
  if (live.length < 2) return dead;
  const textOf = ({ start, end }: Span): string => {
    const within = inner.filter((span) => start <= span.start && span.end <= end);
    const shifted = within.map((span) => ({ start: span.start - start, end: span.end - start }));
    return without(shifted, code.slice(start, end)).trim();
  };
  const texts = live.map(textOf);
  const before = code.slice(0, branches[0]?.start).trimEnd().slice(-3);
  // A bracket that only one branch leaves open is an error in it, and no reason to drop the others.
  const canFollowEachOther =
    texts.every(isStatements) && texts.filter(isUnbalanced).length < 2 && !/(?:[(=,]|\bdo)$/.test(before);
  return canFollowEachOther ? dead : [...dead, ...live.slice(1)];
}

/** What follows the last statement may be a macro that stands for one. */
const isStatements = (text: string): boolean =>
  /(?:^|[;}](?:\s+[A-Z][A-Z\d_]+(?:\([^()]*\))?)*)$/.test(text.slice(-200)) && !/^(?:[{;]|=>|else\b)/.test(text);

function isUnbalanced(text: string): boolean {
  const count = (bracket: string): number => text.split(bracket).length;
  return count("{") !== count("}") || count("(") !== count(")");
}
