// Finds one frame in one file. Lines move between versions, so it goes by its quoted code, then its name, then its line.

import { bestBy, type GraphObject, groupBy } from "@vital/model";
import { linesIn, squeezed } from "@vital/text";
import { type Match, matchAt } from "../match.ts";
import { ownersIn } from "../objects-at.ts";
import { mostSimilarLine } from "../similar-lines.ts";
import { type FrameInFile, isNamedAtLine } from "./frame-in-file.ts";
import { lineByColumn, type Shift } from "./line-shifts.ts";
import { likeliestOf, runningAt } from "./objects-named.ts";

/** A shorter line is in too many functions to identify one. */
const SHORTEST_DISTINCTIVE_LINE = 24;
/** How alike a line must be to the quoted one, where the frame's path or name leaves doubt. */
const CLOSE_LIKENESS = 0.75;
const QUOTE_IS_GONE = "by name and line; the quoted code is no longer there";

type ShiftedFrame = FrameInFile & Shift;

/** Some tools give a file's name alone, so there is no folder to disagree. */
const hasNoFolder = ({ frame: { rules, path } }: FrameInFile): boolean =>
  rules.paths?.mayOmitFolders === true && !path.includes("/");

export function locateFrame(shifted: ShiftedFrame): Match[] {
  for (const locate of [byQuotedCode, bySimilarCode, byNameAndLine, byName, byLine]) {
    const matches = locate(shifted);
    if (matches.length > 0) return matches;
  }
  return [];
}

function byQuotedCode({ frame, name, file, fit, named, offset }: ShiftedFrame): Match[] {
  const [quoted, written] = [squeezed(frame.source ?? ""), frame.line ?? 1];
  const lines = file.text
    .find(quoted, written)
    .map(({ lines: [line] }) => line)
    .filter((line) => squeezed(file.text.line(line)) === quoted);
  const owners = ownersIn(file);
  const isAnonymous = name.words.length === 0;
  const hits = lines.flatMap((line) => {
    const object = isAnonymous ? owners[line] : runningAt(line, named, file);
    return object ? [{ object, line }] : [];
  });
  const [nearest] = hits;
  const isDistinctive = quoted.length >= SHORTEST_DISTINCTIVE_LINE;
  if (nearest?.line === written) return [matchAt(nearest.object, written, "exact", "its line has the quoted code")];
  if (nearest && (fit.isSure || isDistinctive)) {
    const moved = [...groupBy(hits, ({ object }) => object).values()].flatMap((own) => own.slice(0, 1));
    // A common line may have left its function, and still be in another of the same name.
    const atLine = moved.length > 1 || !isDistinctive ? runningAt(written + offset, named, file) : undefined;
    const others = atLine && !moved.some(({ object }) => object === atLine) ? [atLine] : [];
    const confidence = moved.length + others.length === 1 ? "likely" : "possible";
    return [
      ...moved.map(({ object, line }) => matchAt(object, line, confidence, `the quoted code is now at line ${line}`)),
      ...others.map((object) => matchAt(object, written + offset, confidence, QUOTE_IS_GONE)),
    ];
  }
  const [only = 0] = lines;
  const renamed = named.length === 0 && lines.length === 1 && isDistinctive ? owners[only] : undefined;
  return renamed ? [matchAt(renamed, only, "possible", "it has the quoted code, but another name")] : [];
}

function bySimilarCode({ frame, name, file, fit, named, offset }: ShiftedFrame): Match[] {
  const { source } = frame;
  if (source === undefined) return [];
  const isAnonymous = name.words.length === 0;
  const owners = ownersIn(file);
  const hits = (isAnonymous ? file.outline.slice(0, 1) : likeliestOf(name, named)).flatMap((outer) => {
    const similar = mostSimilarLine(source, linesIn([outer.line, outer.end]), file.text, (frame.line ?? 0) + offset);
    const object = similar && (isAnonymous ? owners[similar.line] : runningAt(similar.line, named, file));
    return object ? { object, ...similar } : [];
  });
  const doubts = Number(isAnonymous) + Number(!fit.isSure);
  const credible = hits.filter(({ likeness }) => doubts === 0 || (doubts === 1 && likeness >= CLOSE_LIKENESS));
  const best = bestBy(credible, ({ likeness }) => likeness);
  const confidence = doubts === 0 && best.length === 1 ? "likely" : "possible";
  return best.map(({ object, line }) =>
    matchAt(object, line, confidence, `the quoted code has changed, and line ${line} is most like it`),
  );
}

function byNameAndLine(shifted: ShiftedFrame): Match[] {
  const { frame, name, file, fit, named, offset, isStale } = shifted;
  // In another version, a line falls in one of several overloads by chance.
  if (frame.line === undefined || fit.isBuilt || (isStale && likeliestOf(name, named).length > 1)) return [];
  const line = frame.line + offset;
  const object = runningAt(line, named, file);
  if (!object) return [];
  const doubt = frame.source !== undefined ? QUOTE_IS_GONE : offset !== 0 && "by name; the file's lines have moved";
  if (fit.isSure) return [matchAt(object, line, doubt ? "likely" : "exact", doubt || "its name and line agree")];
  const folders = hasNoFolder(shifted) ? "it names no folder" : "its folders differ";
  return doubt ? [] : [matchAt(object, line, "likely", `its name and line agree, but ${folders}`)];
}

function byName(shifted: ShiftedFrame): Match[] {
  const { frame, name, file, fit, named, offset } = shifted;
  const isAlike =
    frame.source === undefined && (fit.shared > 1 || fit.isBuilt || !file.path.includes("/") || hasNoFolder(shifted));
  if (!(fit.isSure || isAlike) || isNamedAtLine(shifted)) return [];
  const line = (frame.line ?? 0) + offset;
  const distance = ({ start, end }: GraphObject): number => Math.max(start - line, line - end);
  const likeliest = likeliestOf(name, named).toSorted((a, b) => distance(a) - distance(b));
  const confidence = fit.isSure && likeliest.length === 1 ? "likely" : "possible";
  const why = frame.line ? "the trace is from another version" : "the frame has no line";
  const reason = `by name; ${fit.isBuilt ? "the frame is in build output" : why}`;
  return likeliest.map((object) => matchAt(object, object.line, confidence, reason));
}

function byLine(shifted: ShiftedFrame): Match[] {
  const { frame, name, file, fit, offset } = shifted;
  const isAnonymous = name.words.length === 0;
  const isPlausible = fit.isSure || ((!file.path.includes("/") || hasNoFolder(shifted)) && !fit.isBuilt && isAnonymous);
  // A macro or an annotation may give a function a name that its source never says.
  const mayBeRenamed = name.isLoose || (name.isLiteral && frame.line !== undefined && !shifted.isStale);
  if (!isPlausible || !(isAnonymous || (mayBeRenamed && !fit.isBuilt))) return [];
  const [module] = file.outline;
  const estimate = (frame.line ?? 0) + offset;
  const confirmed = name.isLoose ? lineByColumn(frame, offset, file.text) : estimate;
  const line = confirmed ?? estimate;
  const owner = fit.isBuilt || frame.source !== undefined ? undefined : ownersIn(file)[line];
  if (!owner) return module ? [matchAt(module, 1, "possible", "only the file is known")] : [];
  if (line !== frame.line) return [matchAt(owner, line, "possible", "by a line nearby; the file's lines have moved")];
  const isTrusted = isAnonymous ? !shifted.isStale : isNamedAtLine(shifted);
  const isSound = fit.isSure && confirmed !== undefined && isTrusted;
  return [matchAt(owner, line, isSound ? "likely" : "possible", "by line alone")];
}
