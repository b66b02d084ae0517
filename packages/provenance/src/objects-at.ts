import { type GraphObject, getOrCreate, groupBy, type LineRange } from "@vital/model";
import { lineOwners, linesIn, outermostFirst } from "@vital/text";
import type { IndexedFile } from "./lookup.ts";

/** Some lines of an object. */
export interface ObjectSpan {
  object: GraphObject;
  lines: LineRange;
}

export const wholeOf = (object: GraphObject): ObjectSpan => ({ object, lines: [object.start, object.end] });

const ownersByOutline = new WeakMap<GraphObject[], (GraphObject | undefined)[]>();

/** The innermost object at each line, by line number. */
export function ownersIn({ outline }: IndexedFile): (GraphObject | undefined)[] {
  if (!ownersByOutline.has(outline)) ownersByOutline.set(outline, lineOwners(outline));
  return ownersByOutline.get(outline) ?? [];
}

const holds = ({ start, end }: GraphObject, [first, last]: LineRange): boolean => start <= first && last <= end;

const LINES_A_PAGE = 64;
const pageOf = (line: number): number => Math.floor(line / LINES_A_PAGE);
const pagesByOutline = new WeakMap<GraphObject[], Map<number, GraphObject[]>>();

/** The declarations that touch each page of lines, so that a question about a line need not go through a whole file. */
function pagesOf(outline: GraphObject[]): Map<number, GraphObject[]> {
  const known = pagesByOutline.get(outline);
  if (known) return known;
  const pages = new Map<number, GraphObject[]>();
  for (const object of outline.filter(({ kind }) => kind !== "module")) {
    for (const page of linesIn([pageOf(object.start), pageOf(object.end)]))
      getOrCreate(pages, page, () => []).push(object);
  }
  pagesByOutline.set(outline, pages);
  return pages;
}

/** The declarations that hold all of the lines, innermost first. */
export function objectsAround({ outline }: IndexedFile, range: LineRange): GraphObject[] {
  const near = pagesOf(outline).get(pageOf(range[0])) ?? [];
  return outermostFirst(near.filter((object) => holds(object, range))).reverse();
}

/** Splits ascending lines among their innermost objects. Blank lines count only if there is nothing else. */
export function objectsOnLines(file: IndexedFile, lines: number[]): ObjectSpan[] {
  const owners = ownersIn(file);
  const filled = lines.filter((line) => !file.text.isBlank(line));
  return [...groupBy(filled.length > 0 ? filled : lines, (line) => owners[line])].flatMap(
    ([object, own]): ObjectSpan[] => (object ? [{ object, lines: [own[0] as number, own.at(-1) as number] }] : []),
  );
}

export function objectsAt(file: IndexedFile, [first, last]: LineRange): ObjectSpan[] {
  return objectsOnLines(file, linesIn([first, Math.min(last, file.text.lines.length)]));
}

/** The innermost object that holds a whole passage. One that crosses the top level is split there first. */
export function objectsOfPassage(file: IndexedFile, range: LineRange): ObjectSpan[] {
  const topLevelOf = ({ object, lines }: ObjectSpan): GraphObject =>
    object.kind === "module" ? object : (objectsAround(file, lines).at(-1) ?? object);
  const groups = groupBy(objectsAt(file, range), topLevelOf);
  const isWholeFile = file.text.lines.every(
    (text, index) => (range[0] <= index + 1 && index < range[1]) || !text.trim(),
  );
  if (isWholeFile && groups.size > 1) return file.outline.slice(0, 1).map(wholeOf);
  return [...groups].map(([outer, [first, ...others]]): ObjectSpan => {
    if (first && others.length === 0) return first;
    const lines: LineRange = [Math.max(range[0], outer.start), Math.min(range[1], outer.end)];
    return { object: objectsAround(file, lines)[0] ?? outer, lines };
  });
}
