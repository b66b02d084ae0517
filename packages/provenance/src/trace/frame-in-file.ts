import type { GraphObject } from "@vital/model";
import { linesIn } from "@vital/text";
import type { IndexedFile } from "../lookup.ts";
import { ownersIn } from "../objects-at.ts";
import type { FileFit } from "../paths/find-files.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { objectsNamed, runningAt } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";

/** A frame, taken to be in one of the files that its path fits. */
export interface FrameInFile {
  frame: Frame;
  name: FrameName;
  file: IndexedFile;
  fit: FileFit;
  /** The file's objects that its name may mean. */
  named: GraphObject[];
}

export function frameInFile(written: Frame, file: IndexedFile, byPath: FileFit): FrameInFile {
  const { functions, paths } = written.rules;
  const isInlined = functions?.inlinesPastEnd && (written.line ?? 0) > file.text.lines.length;
  const frame = isInlined ? { ...written, line: undefined } : written;
  const declares = (line: string): boolean => paths?.packageLine?.exec(line)?.[1] === frame.package;
  const isDeclared = frame.package !== undefined && paths?.packageLine && file.text.lines.some(declares);
  const fit: FileFit = isDeclared ? { ...byPath, isSure: true } : byPath;
  const options = namesOf(frame).map((name) => ({ frame, name, file, fit, named: objectsNamed(name, file.outline) }));
  const isConfirmed = ({ name, named }: FrameInFile): boolean =>
    frame.line !== undefined && (name.words.length === 0 || runningAt(frame.line, named, file) !== undefined);
  return options.find(isConfirmed) ?? options.find(({ named }) => named.length > 0) ?? (options[0] as FrameInFile);
}

/** Whether a function of the frame's name is written at its line, though as no object: a callback's method, say. */
export function isNamedAtLine({ frame: { line = 0, rules }, name, file, fit, named }: FrameInFile): boolean {
  const owners = ownersIn(file);
  const [owner, own] = [owners[line], name.words.at(-1)];
  if (!owner || own === undefined || !name.isLoose || fit.isBuilt || named.includes(owner)) return false;
  const declaration = rules.functions?.callSites?.declarationOf(own);
  return linesIn([owner.start, line]).some(
    (above) => owners[above] === owner && declaration?.test(file.text.line(above)),
  );
}
