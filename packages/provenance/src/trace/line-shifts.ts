// Works out how lines have moved between the version that ran and the one that is indexed.
import { fileId, type GraphObject, groupBy, isCallable } from "@vital/model";
import type { SearchableText } from "../searchable-text.ts";
import { type FrameInFile, isNamedAtLine } from "./frame-in-file.ts";
import { runningAt, typeHeadedBy } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";

const FURTHEST_SEARCHED = 60;

export interface Shift {
  /** How many lines a frame's code has moved, judging by the frames of its file. */
  offset: number;
  /** Whether some frame shows that the trace is from another version of the repo. */
  isStale: boolean;
}

/** A frame whose function is known by its name alone, so that its line shows how far lines have moved. */
interface Anchor {
  line: number;
  object: GraphObject;
}

const keyOf = ({ frame, file }: FrameInFile): string => `${frame.path} ${fileId(file)}`;

export function measureShifts(all: FrameInFile[]): (one: FrameInFile) => Shift {
  const placed = all.filter((one) => one.frame.line && one.named.length > 0 && !one.fit.isBuilt && !isNamedAtLine(one));
  const anchors = new Map([...groupBy(placed, keyOf)].map(([key, own]) => [key, own.flatMap(anchorOf)]));
  const staleRepos = new Set(placed.filter(showsOtherVersion).map(({ file }) => file.repo));
  return (one) => ({
    offset: offsetAt(one.frame.line ?? 0, anchors.get(keyOf(one)) ?? []),
    isStale: staleRepos.has(one.file.repo),
  });
}

function anchorOf({ frame: { line = 0 }, file, named }: FrameInFile): Anchor[] {
  const callables = named.filter(isCallable);
  return callables.length === 1 && !typeHeadedBy(line, file) ? callables.map((object) => ({ line, object })) : [];
}

function showsOtherVersion({ frame: { line = 0 }, name, file, fit, named }: FrameInFile): boolean {
  // A loose name may be that of a function which is no object, though some objects have it too.
  const isReliable = fit.isSure && (!name.isLoose || named.length === 1);
  return isReliable && !runningAt(line, named, file);
}

/**
 * How far a line has probably moved since the trace was made. Each anchor allows the shifts that put it inside its
 * function. They are applied from the nearest on, until one disagrees with the rest.
 */
function offsetAt(line: number, anchors: Anchor[]): number {
  let [least, most] = [-Infinity, Infinity];
  for (const anchor of anchors.toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))) {
    const low = Math.max(least, anchor.object.signature[0] - anchor.line);
    const high = Math.min(most, anchor.object.end - anchor.line);
    if (low > high) break;
    [least, most] = [low, high];
  }
  return least <= 0 && 0 <= most ? 0 : Math.round((least + most) / 2);
}

/**
 * Few lines have a call site at just a frame's column. Gives the nearest that has. Once lines have moved, one that calls
 * the frame above is better than any.
 */
export function lineByColumn(frame: Frame, offset: number, text: SearchableText): number | undefined {
  const { line = 0, column = 1, callee, rules } = frame;
  const restOf = (candidate: number): string => text.line(candidate).slice(column - 1);
  const hasCode = (candidate: number): boolean | undefined =>
    rules.functions?.callSites?.isAt(text.line(candidate), column);
  if (offset === 0 && hasCode(line)) return line;
  const steps = Array.from({ length: 2 * FURTHEST_SEARCHED }, (_, step) => (step % 2 ? (step + 1) / 2 : -step / 2));
  const nearby = steps.map((step) => line + offset + step).filter(hasCode);
  return nearby.find((candidate) => callee && restOf(candidate).startsWith(`${callee}(`)) ?? nearby[0];
}
