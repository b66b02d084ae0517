// Finds one frame in one file. Lines drift between versions, so its quoted code outranks its name, and that its line.

import { type GraphObject, groupBy } from "@vital/model";
import { squeezed } from "@vital/text";
import type { Sighting } from "../finding.ts";
import { ownersIn } from "../objects-at.ts";
import type { Certainty } from "../results.ts";
import { lineByColumn, type Shift } from "./drift.ts";
import { likeliestOf, runningAt } from "./namesakes.ts";
import { isNamedAtLine, type Reading } from "./reading.ts";

/** A shorter line is in too many functions to tell one. */
const SHORTEST_TELLING_LINE = 24;
const QUOTE_IS_GONE = "by name and line; the quoted code is no longer there";

type FrameInFile = Reading & Shift;

/** valgrind and lldb give a file's name alone, so there is no folder to disagree. */
const hasNoFolder = ({ frame }: Reading): boolean => frame.runtime === "c" && !frame.path.includes("/");

export function locateFrame(subject: FrameInFile): Sighting[] {
  for (const locate of [byQuotedCode, byNameAndLine, byName, byLine]) {
    const sightings = locate(subject);
    if (sightings.length > 0) return sightings;
  }
  return [];
}

function sighting(object: GraphObject, line: number, confidence: Certainty, reason: string): Sighting {
  return { portions: [{ object, lines: [line, line] }], confidence, reason };
}

function byQuotedCode({ frame, name, file, fit, namesakes, drift }: FrameInFile): Sighting[] {
  const [quoted, written] = [squeezed(frame.source ?? ""), frame.line ?? 1];
  const lines = file.text
    .find(quoted, written)
    .map(({ lines: [line] }) => line)
    .filter((line) => squeezed(file.text.line(line)) === quoted);
  const owners = ownersIn(file);
  const isAnonymous = name.words.length === 0;
  const hits = lines.flatMap((line) => {
    const object = isAnonymous ? owners[line] : runningAt(line, namesakes, file);
    return object ? [{ object, line }] : [];
  });
  const [nearest] = hits;
  const isTelling = quoted.length >= SHORTEST_TELLING_LINE;
  if (nearest?.line === written) return [sighting(nearest.object, written, "exact", "its line has the quoted code")];
  if (nearest && (fit.strength === "sure" || isTelling)) {
    const moved = [...groupBy(hits, ({ object }) => object).values()].flatMap((own) => own.slice(0, 1));
    // A common line may have left its function, and still be in a namesake.
    const atLine = moved.length > 1 || !isTelling ? runningAt(written + drift, namesakes, file) : undefined;
    const rivals = atLine && !moved.some(({ object }) => object === atLine) ? [atLine] : [];
    const confidence = moved.length + rivals.length === 1 ? "likely" : "possible";
    return [
      ...moved.map(({ object, line }) => sighting(object, line, confidence, `the quoted code is now at line ${line}`)),
      ...rivals.map((object) => sighting(object, written + drift, confidence, QUOTE_IS_GONE)),
    ];
  }
  const [only = 0] = lines;
  const renamed = namesakes.length === 0 && lines.length === 1 && isTelling ? owners[only] : undefined;
  return renamed ? [sighting(renamed, only, "possible", "it has the quoted code, but another name")] : [];
}

function byNameAndLine(subject: FrameInFile): Sighting[] {
  const { frame, name, file, fit, namesakes, drift, isStale } = subject;
  // In another version, a line falls in one of several overloads by chance.
  if (frame.line === undefined || fit.isBuilt || (isStale && likeliestOf(namesakes, name).length > 1)) return [];
  const line = frame.line + drift;
  const object = runningAt(line, namesakes, file);
  if (!object) return [];
  const doubt = frame.source !== undefined ? QUOTE_IS_GONE : drift !== 0 && "by name; the file's lines have drifted";
  if (fit.strength === "sure")
    return [sighting(object, line, doubt ? "likely" : "exact", doubt || "its name and line agree")];
  const folders = hasNoFolder(subject) ? "it names no folder" : "its folders differ";
  return doubt ? [] : [sighting(object, line, "likely", `its name and line agree, but ${folders}`)];
}

function byName(subject: FrameInFile): Sighting[] {
  const { frame, name, file, fit, namesakes, drift } = subject;
  const isSure = fit.strength === "sure";
  const isAlike =
    frame.source === undefined && (fit.shared > 1 || fit.isBuilt || !file.path.includes("/") || hasNoFolder(subject));
  if (!(isSure || isAlike) || isNamedAtLine(subject)) return [];
  const line = (frame.line ?? 0) + drift;
  const distance = ({ start, end }: GraphObject): number => Math.max(start - line, line - end);
  const likeliest = likeliestOf(namesakes, name).toSorted((a, b) => distance(a) - distance(b));
  const confidence = isSure && likeliest.length === 1 ? "likely" : "possible";
  const why = frame.line ? "the trace is from another version" : "the frame has no line";
  const reason = `by name; ${fit.isBuilt ? "the frame is in build output" : why}`;
  return likeliest.map((object) => sighting(object, object.line, confidence, reason));
}

function byLine(subject: FrameInFile): Sighting[] {
  const { frame, name, file, fit, drift } = subject;
  const isAnonymous = name.words.length === 0;
  const isPlausible =
    fit.strength === "sure" || ((!file.path.includes("/") || hasNoFolder(subject)) && !fit.isBuilt && isAnonymous);
  // A macro or an annotation may give a function a name that its source never says.
  const mayBeRenamed = name.isLoose || (name.isLiteral && frame.line !== undefined && !subject.isStale);
  if (!isPlausible || !(isAnonymous || (mayBeRenamed && !fit.isBuilt))) return [];
  const [module] = file.outline;
  const estimate = (frame.line ?? 0) + drift;
  const borneOut = name.isLoose ? lineByColumn(frame, drift, file.text) : estimate;
  const line = borneOut ?? estimate;
  const owner = fit.isBuilt || frame.source !== undefined ? undefined : ownersIn(file)[line];
  if (!owner) return module ? [sighting(module, 1, "possible", "only the file is known")] : [];
  if (line !== frame.line)
    return [sighting(owner, line, "possible", "by a line nearby; the file's lines have drifted")];
  const isVouched = isAnonymous ? !subject.isStale : isNamedAtLine(subject);
  const isSound = fit.strength === "sure" && borneOut !== undefined && isVouched;
  return [sighting(owner, line, isSound ? "likely" : "possible", "by line alone")];
}
