import { type GraphObject, groupBy, type LineRange, lineOwners, linesIn } from "@vital/model";

export interface Part {
  object: GraphObject;
  lines: LineRange;
}

/** Splits lines among their innermost objects, in source order. Blank lines count only if there is nothing else. */
export function objectsAt(outline: GraphObject[], range: LineRange, isBlank: (line: number) => boolean): Part[] {
  const owners = lineOwners(outline);
  const all = linesIn([range[0], Math.min(range[1], owners.length - 1)]);
  const filled = all.filter((line) => !isBlank(line));
  return [...groupBy(filled.length > 0 ? filled : all, (line) => owners[line])].flatMap(([object, lines]): Part[] =>
    object ? [{ object, lines: [lines[0] as number, lines.at(-1) as number] }] : [],
  );
}
