// Works out how lines have moved between the version that ran and the one that is indexed.
import { fileId, type GraphObject, groupBy, isCallable } from "@vital/model";
import type { SearchableText } from "../searchable-text.ts";
import { isAtHeadOfType, runningAt } from "./namesakes.ts";
import type { TraceFrame } from "./read-trace.ts";
import { isNamedAtLine, type Reading } from "./reading.ts";

const FURTHEST_SOUGHT = 60;

export interface Shift {
  /** What the frames of its file say has become of a frame's line. */
  drift: number;
  /** Whether some frame shows that the trace is from another version of the repo. */
  isStale: boolean;
}

/** A frame whose function is known by its name alone. */
interface Anchor {
  line: number;
  object: GraphObject;
}

const keyOf = ({ frame, file }: Reading): string => `${frame.path} ${fileId(file)}`;

export function measureShifts(readings: Reading[]): (reading: Reading) => Shift {
  const witnesses = readings.filter(
    (reading) => reading.frame.line && reading.namesakes.length > 0 && !reading.fit.isBuilt && !isNamedAtLine(reading),
  );
  const anchors = new Map([...groupBy(witnesses, keyOf)].map(([key, own]) => [key, own.flatMap(anchorOf)]));
  const staleRepos = new Set(witnesses.filter(showsDrift).map(({ file }) => file.repo));
  return (reading) => ({
    drift: driftAt(reading.frame.line ?? 0, anchors.get(keyOf(reading)) ?? []),
    isStale: staleRepos.has(reading.file.repo),
  });
}

function anchorOf({ frame: { line = 0 }, file, namesakes }: Reading): Anchor[] {
  const callables = namesakes.filter(isCallable);
  return callables.length === 1 && !isAtHeadOfType(line, file) ? callables.map((object) => ({ line, object })) : [];
}

function showsDrift({ frame: { line = 0 }, name, file, fit, namesakes }: Reading): boolean {
  // V8 also names functions that are no objects, and may share a name with some.
  const isTelling = fit.strength === "sure" && (!name.isLoose || namesakes.length === 1);
  return isTelling && !runningAt(line, namesakes, file);
}

/**
 * How far a line has probably moved since the trace was made. Each anchor allows the shifts that put it inside its
 * function. The nearest anchors are heard first, until one disagrees with the rest.
 */
function driftAt(line: number, anchors: Anchor[]): number {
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
 * V8's column is where a call or a read of a property starts, which few other lines have at just that column. Gives
 * the nearest line that has. Once lines have moved, one that calls the frame above is better than any.
 */
export function lineByColumn(frame: TraceFrame, drift: number, text: SearchableText): number | undefined {
  const { line = 0, column = 1, callee } = frame;
  const restOf = (candidate: number): string => text.line(candidate).slice(column - 1);
  const hasCode = (candidate: number): boolean => {
    const [before, rest] = [text.line(candidate)[column - 2] ?? " ", restOf(candidate)];
    if (before === ".") return /^[\w$#]/.test(rest);
    return /^[([]/.test(rest) || (!/[\w$]/.test(before) && /^(?:(?:new|await|throw)\b|[\w$]+[(.<`[])/.test(rest));
  };
  if (drift === 0 && hasCode(line)) return line;
  const offsets = Array.from({ length: 2 * FURTHEST_SOUGHT }, (_, step) => (step % 2 ? (step + 1) / 2 : -step / 2));
  const nearby = offsets.map((offset) => line + drift + offset).filter(hasCode);
  return nearby.find((candidate) => callee && restOf(candidate).startsWith(`${callee}(`)) ?? nearby[0];
}
