import { type GraphObject, linesIn } from "@vital/model";
import type { IndexedFile } from "../lookup.ts";
import { ownersIn } from "../objects-at.ts";
import type { FileFit } from "../paths/find-files.ts";
import type { FrameName } from "./frame-name.ts";
import type { TraceFrame } from "./read-trace.ts";

/** A frame, taken to be in one of the files that its path fits. */
export interface Reading {
  frame: TraceFrame;
  name: FrameName;
  file: IndexedFile;
  fit: FileFit;
  /** The file's objects that its name may mean. */
  namesakes: GraphObject[];
}

/** Whether a function of the frame's name is written at its line, though as no object: a callback's method, say. */
export function isNamedAtLine({ frame: { line = 0 }, name, file, fit, namesakes }: Reading): boolean {
  const owners = ownersIn(file);
  const [owner, own] = [owners[line], name.words.at(-1)];
  if (!owner || own === undefined || !name.isLoose || fit.isBuilt || namesakes.includes(owner)) return false;
  // A word holds nothing that a pattern would read as more than itself.
  const declaration = new RegExp(String.raw`(?<![\w$])${own}\s*(?:[:=](?!=)|\([^()]*\)\s*[:{])`);
  return linesIn([owner.start, line]).some(
    (above) => owners[above] === owner && declaration.test(file.text.line(above)),
  );
}
