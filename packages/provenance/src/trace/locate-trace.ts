import { isTestPath } from "@vital/languages/profiles";
import { bestBy, distinct, fileId, type GraphObject, groupBy, isInFolder } from "@vital/model";
import { type Finding, type Findings, type Sighting, SUREST_FIRST } from "../finding.ts";
import type { Lookup } from "../lookup.ts";
import { type FileFit, type FileFits, findFiles, fitScore } from "../paths/find-files.ts";
import { measureShifts, type Shift } from "./drift.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { locateFrame } from "./locate-frame.ts";
import { likeliestOf, namesakesOf } from "./namesakes.ts";
import type { TraceFrame } from "./read-trace.ts";
import { type Reading, readingOf } from "./reading.ts";
import { weighByCalls } from "./weigh-by-calls.ts";
import { locateWithoutFiles } from "./without-file.ts";

const MOST_FRAMES = 400;
const MOST_NAMESAKES = 200;

interface Subject extends FileFits {
  frame: TraceFrame;
  name: FrameName;
}

export interface FrameFinding extends Finding {
  frame: TraceFrame;
  /** The files that its path fits. */
  fits: FileFit[];
}

export async function locateTrace(frames: TraceFrame[], lookup: Lookup): Promise<Findings> {
  const located = await locateFrames(frames, lookup);
  const skipped = frames.length - located.length;
  return {
    findings: located.map(({ frame, fits, ...finding }) => finding),
    cut: skipped > 0 ? [`${skipped} frames in the middle of the trace were not read.`] : [],
  };
}

export async function locateFrames(all: TraceFrame[], lookup: Lookup): Promise<FrameFinding[]> {
  // Either end of a long trace may be the innermost.
  const frames = all.toSpliced(MOST_FRAMES / 2, Math.max(0, all.length - MOST_FRAMES));
  const subjects = (await findFiles(frames, lookup)).map((found, index): Subject => {
    const frame = frames[index] as TraceFrame;
    return { ...found, frame, name: namesOf(frame)[0] as FrameName };
  });
  const files = await lookup.files(subjects.flatMap(({ fits }) => fits));
  const readingsOf = ({ frame, fits }: Subject): Reading[] =>
    fits.flatMap((fit) => {
      const file = files.get(fileId(fit));
      return file ? readingOf(frame, file, fit) : [];
    });
  const readings = subjects.map(readingsOf);
  const shiftOf = measureShifts(readings.flat());
  const bundled = await bundledNamesakes(subjects, lookup);
  const withoutFiles = await locateWithoutFiles(
    frames.filter(({ path }) => !path),
    lookup,
  );

  const findings = subjects.map((subject, index): FrameFinding => {
    const inFiles = withoutFiles.get(subject.frame) ?? bestSightings(readings[index] ?? [], shiftOf);
    const sightings = inFiles.length > 0 ? inFiles : byNameInPackage(subject, bundled);
    const { frame, fits } = subject;
    const note = sightings.length === 0 && { note: whyNotFound(subject) };
    return { line: frame.row, text: frame.label, sightings, ...note, frame, fits };
  });
  const inCallingOrder = (some: FrameFinding[]): FrameFinding[] =>
    frames[0]?.innermost === "first" ? some.toReversed() : some;
  return inCallingOrder(await weighByCalls(inCallingOrder(findings), lookup.snapshot));
}

/** The surest of all files' answers, and of those, the ones whose path fits best. */
function bestSightings(readings: Reading[], shiftOf: (reading: Reading) => Shift): Sighting[] {
  // A file with only a like name has no say where the path names another.
  const isSure = readings.some(({ fit }) => fit.strength === "sure");
  const answers = readings
    .filter(({ fit }) => !isSure || fit.strength === "sure")
    .flatMap((reading) =>
      locateFrame({ ...reading, ...shiftOf(reading) }).map((sighting) => ({ sighting, fit: reading.fit })),
    );
  // A line may agree by chance in a file of the same name, which says less than a folder that agrees.
  const hasFolder = ({ shared, isBuilt }: FileFit): boolean => shared > 1 && !isBuilt;
  const credible = bestBy(answers, ({ sighting, fit }) =>
    Number(isSure || hasFolder(fit) || sighting.confidence === "exact"),
  );
  const surest = bestBy(credible, ({ sighting }) => -SUREST_FIRST.indexOf(sighting.confidence));
  return bestBy(surest, ({ fit }) => fitScore(fit)).map(({ sighting }) => sighting);
}

/** A bundle has no file's name, so its functions are sought in all of its package. */
const mayBeBundled = ({ name, packages, fits }: Subject): boolean =>
  name.isLoose && packages.length > 0 && fits.every(({ isBuilt }) => isBuilt);

async function bundledNamesakes(subjects: Subject[], { snapshot }: Lookup): Promise<Map<string, GraphObject[]>> {
  const bundled = subjects.filter(mayBeBundled);
  const names = distinct(bundled.flatMap(({ name }) => name.words.at(-1) ?? []));
  if (names.length === 0) return new Map();
  const repos = distinct(bundled.flatMap(({ packages }) => packages.map(({ repo }) => repo)));
  const ids = await snapshot.named(names, { limit: MOST_NAMESAKES, repos });
  return groupBy(await snapshot.objects(distinct([...ids.values()].flat()).sort()), ({ repo }) => repo);
}

function byNameInPackage(subject: Subject, objectsByRepo: ReadonlyMap<string, GraphObject[]>): Sighting[] {
  const objects = (mayBeBundled(subject) ? subject.packages : []).flatMap(({ repo, root }) =>
    (objectsByRepo.get(repo) ?? []).filter(({ path }) => isInFolder(path, root) && !isTestPath(path)),
  );
  const likeliest = likeliestOf(namesakesOf(subject.name, objects), subject.name);
  return likeliest.map((object) => ({
    portions: [{ object, lines: [object.line, object.line] }],
    confidence: "possible",
    reason: "by name, in its package; the frame is in a bundle",
  }));
}

function whyNotFound(subject: Subject): string {
  if (!subject.frame.path) return "it names no file, and its function is not in the index";
  const sure = subject.fits.find(({ strength }) => strength === "sure");
  if (sure) return `${fileId(sure)} has no such function`;
  if (mayBeBundled(subject)) return "it is in a bundle; run Node with --enable-source-maps";
  return subject.fits.length > 0 ? "only a file of the same name is in the index" : "its file is not in the index";
}
