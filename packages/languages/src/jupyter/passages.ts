import { type FileFacts, type LineRange, MODULE_NAME, objectKey } from "@vital/model";
import type { Cell } from "@vital/text";
import { addSections } from "../text/sections.ts";
import { TextDraft } from "../text/text-draft.ts";
import { windowsIn } from "../text/windows.ts";

/** Adds the cells that were not parsed. A section ends with its cell, or it would hold the code below it. */
export function withPassages(facts: FileFacts, cells: Cell[]): FileFacts {
  const [objects, declarations] = [[...facts.objects], [...facts.body.declarations]];
  const occurrences = new Map<string, number>();
  const taken = new Set(objects.map(({ key }) => key));
  const freeKey = (name: string): string => {
    let occurrence = (occurrences.get(name) ?? 0) + 1;
    while (taken.has(objectKey(name, occurrence))) occurrence++;
    occurrences.set(name, occurrence);
    return objectKey(name, occurrence);
  };
  for (const cell of cells) {
    const own = passagesIn(cell);
    const keys = new Map(own.objects.slice(1).map(({ key, name }) => [key, freeKey(name)]));
    const keyOf = (inCell = ""): string => keys.get(inCell) ?? MODULE_NAME;
    const inFile = (line: number): number => cell.heading + line;
    for (const { key, line, start, end, signature, ...object } of own.objects.slice(1)) {
      const lines = {
        line: inFile(line),
        start: inFile(start),
        end: inFile(end),
        signature: signature.map(inFile) as LineRange,
      };
      objects.push({ ...object, ...lines, key: keyOf(key) });
    }
    for (const { key, kind, parent } of own.body.declarations)
      declarations.push({ key: keyOf(key), kind, parent: keyOf(parent) });
  }
  return { ...facts, objects: objects.sort((a, b) => a.start - b.start), body: { ...facts.body, declarations } };
}

function passagesIn({ language, lines }: Cell): FileFacts {
  const draft = new TextDraft(lines.length);
  if (language === "markdown") addSections(lines, draft);
  else for (const window of windowsIn(lines, [1, lines.length])) draft.add({ ...window, kind: "text" });
  return draft.facts();
}
