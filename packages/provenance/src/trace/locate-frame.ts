// Finds one frame in one file. Lines drift between versions, so its quoted code outranks its name, and that its line.
import { type Certainty, type GraphObject, groupBy, linesIn, squeezed } from "@vital/model";
import type { Sighting } from "../finding.ts";
import type { IndexedFile } from "../lookup.ts";
import { ownersIn } from "../objects-at.ts";
import type { FileFit } from "../paths/find-files.ts";
import { lineByColumn } from "./drift.ts";
import type { FrameName } from "./frame-name.ts";
import { likeliestOf, namesakesOf, runningAt } from "./namesakes.ts";
import type { TraceFrame } from "./read-trace.ts";

/** A shorter line is in too many functions to tell one. */
const SHORTEST_TELLING_LINE = 24;
const QUOTE_IS_GONE = "by name and line; the quoted code is no longer there";

export interface FrameInFile {
  frame: TraceFrame;
  name: FrameName;
  file: IndexedFile;
  fit: FileFit;
  /** What the file's other frames say has become of its line. */
  drift: number;
  /** Whether some frame shows that the trace is from another version of this repo. */
  isStale: boolean;
}

export function locateFrame(subject: FrameInFile): Sighting[] {
  const namesakes = namesakesOf(subject.name, subject.file.outline);
  for (const locate of [byQuotedCode, byNameAndLine, byName, byLine]) {
    const sightings = locate(subject, namesakes);
    if (sightings.length > 0) return sightings;
  }
  return [];
}

function sighting(object: GraphObject, line: number, confidence: Certainty, reason: string): Sighting {
  return { portions: [{ object, lines: [line, line] }], confidence, reason };
}

function byQuotedCode({ frame, name, file, fit, drift }: FrameInFile, namesakes: GraphObject[]): Sighting[] {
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

function byNameAndLine(subject: FrameInFile, namesakes: GraphObject[]): Sighting[] {
  const { frame, name, file, fit, drift, isStale } = subject;
  // In another version, a line falls in one of several overloads by chance.
  if (frame.line === undefined || fit.isBuilt || (isStale && likeliestOf(namesakes, name).length > 1)) return [];
  const line = frame.line + drift;
  const object = runningAt(line, namesakes, file);
  if (!object) return [];
  if (frame.source !== undefined) {
    return fit.strength === "sure" ? [sighting(object, line, "likely", QUOTE_IS_GONE)] : [];
  }
  if (drift !== 0)
    return fit.strength === "sure" ? [sighting(object, line, "likely", "by name; the file's lines have drifted")] : [];
  return fit.strength === "sure"
    ? [sighting(object, line, "exact", "its name and line agree")]
    : [sighting(object, line, "likely", "its name and line agree, but its folders differ")];
}

function byName(subject: FrameInFile, namesakes: GraphObject[]): Sighting[] {
  const { frame, name, file, fit } = subject;
  const isSure = fit.strength === "sure";
  if (!isSure && (frame.source !== undefined || (fit.shared < 2 && !fit.isBuilt && file.path.includes("/")))) return [];
  if (isNamedAtLine(subject)) return [];
  const { line = 0 } = frame;
  const distance = ({ start, end }: GraphObject): number =>
    Math.max(start - line - subject.drift, line + subject.drift - end);
  const likeliest = likeliestOf(namesakes, name).sort((a, b) => distance(a) - distance(b));
  const why = fit.isBuilt
    ? "the frame is in build output"
    : line
      ? "the trace is from another version"
      : "the frame has no line";
  const confidence = isSure && likeliest.length === 1 ? "likely" : "possible";
  return likeliest.map((object) => sighting(object, object.line, confidence, `by name; ${why}`));
}

/** Whether the frame may be of a function that is no object, such as an object literal's method, but is written there. */
function isNamedAtLine({ frame: { line = 0 }, name, file, fit }: FrameInFile): boolean {
  const owners = ownersIn(file);
  const [owner, own] = [owners[line], name.words.at(-1)];
  if (!owner || own === undefined || !name.isLoose || fit.isBuilt) return false;
  // A word holds nothing that a pattern would read as more than itself.
  const declaration = new RegExp(String.raw`(?<![\w$])${own}\s*(?:[:=](?!=)|\([^()]*\)\s*[:{])`);
  return linesIn([owner.start, line]).some(
    (above) => owners[above] === owner && declaration.test(file.text.line(above)),
  );
}

function byLine(subject: FrameInFile): Sighting[] {
  const { frame, name, file, fit, drift } = subject;
  const isAnonymous = name.words.length === 0;
  const isPlausible = fit.strength === "sure" || (!file.path.includes("/") && !fit.isBuilt && isAnonymous);
  if (!isPlausible || !(isAnonymous || (name.isLoose && !fit.isBuilt))) return [];
  const [module] = file.outline;
  const estimate = (frame.line ?? 0) + drift;
  const borneOut = name.isLoose ? lineByColumn(frame, drift, file.text) : estimate;
  const line = borneOut ?? estimate;
  const owner = fit.isBuilt || frame.source !== undefined ? undefined : ownersIn(file)[line];
  if (!owner) return module ? [sighting(module, 1, "possible", "only the file is known")] : [];
  if (line !== frame.line)
    return [sighting(owner, line, "possible", "by a line nearby; the file's lines have drifted")];
  const isSound = fit.strength === "sure" && borneOut !== undefined && (isAnonymous || isNamedAtLine(subject));
  return [sighting(owner, line, isSound ? "likely" : "possible", "by line alone")];
}
