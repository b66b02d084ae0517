import { type Heading, headingsIn, REDACTED, slugOf } from "@vital/text";
import type { TextDraft } from "./text-draft.ts";
import { windowsIn } from "./windows.ts";

const LONGEST_TITLE = 300;

/** A section runs to the next heading of its level or above. Text before the first heading is cut into windows. */
export function addSections(lines: readonly string[], draft: TextDraft): void {
  const headings = headingsIn(lines);
  const opening = windowsIn(lines, [1, (headings[0]?.line ?? lines.length + 1) - 1]);
  const names = namesOf(headings);
  // A heading keeps its name, since links use it. A window of the same name gets another.
  const taken = new Set(names);
  for (const { name, ...window } of opening) {
    draft.add({ ...window, name: taken.has(name) ? `${name}-text` : name, kind: "text" });
  }

  const ends = endsOf(headings, lines);
  const open: { level: number; key: string }[] = [];
  headings.forEach(({ level, line, lastLine }, index) => {
    while ((open.at(-1)?.level ?? 0) >= level) open.pop();
    const place = { line, start: line, end: ends[index] ?? line, lastHeadingLine: lastLine };
    open.push({ level, key: draft.add({ ...place, name: names[index] ?? "", kind: "section" }, open.at(-1)?.key) });
  });
}

function namesOf(headings: Heading[]): string[] {
  const slugsByLevel: string[] = [];
  return headings.map(({ level, title }) => {
    slugsByLevel.length = level;
    slugsByLevel[level] = slugOf(withoutMarkup(title).replaceAll(REDACTED, "")) || "section";
    return slugsByLevel.filter(Boolean).join(".");
  });
}

/** Leaves the words that a reader sees: no images, addresses, tags or anchors. */
const withoutMarkup = (title: string): string =>
  title
    .slice(0, LONGEST_TITLE)
    .replace(/!\[[^\]]*(?:\]\([^)]*\)?)?|\{#[^}]*\}|<\/?[a-z][^<>]*>|&\w+;/g, " ")
    .replace(/\]\([^)]*\)?|\]\[[^\]]*\]/g, " ")
    .replace(/(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu, "");

function endsOf(headings: Heading[], lines: readonly string[]): number[] {
  // For each level, the line of the next heading that ends a section of it.
  const next = new Array<number>(7).fill(lines.length + 1);
  const ends = headings.toReversed().map(({ level, line }) => {
    let end = (next[level] ?? 0) - 1;
    while (!lines[end - 1]?.trim()) end--;
    next.fill(line, level);
    return end;
  });
  return ends.reverse();
}
