import type { GraphObject } from "@vital/model";
import { linesIn } from "@vital/text";
import type { IndexedFile } from "../lookup.ts";
import { ownersIn } from "../objects-at.ts";
import type { FileFit } from "../paths/find-files.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { namesakesOf, runningAt } from "./namesakes.ts";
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

export function readingOf(written: TraceFrame, file: IndexedFile, byPath: FileFit): Reading {
  const isKotlin = written.runtime === "kotlin";
  // Kotlin numbers inlined code from the file's end on, and its folders need not follow its packages.
  const frame = isKotlin && (written.line ?? 0) > file.text.lines.length ? { ...written, line: undefined } : written;
  const isDeclared =
    isKotlin && file.text.lines.some((line) => /^package ([\w.]+)/.exec(line)?.[1] === (frame.package ?? ""));
  const fit: FileFit = isDeclared ? { ...byPath, strength: "sure" } : byPath;
  const readings = namesOf(frame).map((name) => ({
    frame,
    name,
    file,
    fit,
    namesakes: namesakesOf(name, file.outline),
  }));
  const isBorneOut = ({ name, namesakes }: Reading): boolean =>
    frame.line !== undefined && (name.words.length === 0 || runningAt(frame.line, namesakes, file) !== undefined);
  return (
    readings.find(isBorneOut) ?? readings.find(({ namesakes }) => namesakes.length > 0) ?? (readings[0] as Reading)
  );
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
