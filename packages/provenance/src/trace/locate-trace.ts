import {
  bestBy,
  distinct,
  fileId,
  type GraphObject,
  getOrCreate,
  groupBy,
  isCallable,
  isInFolder,
  isTest,
} from "@vital/model";
import { type Finding, type Findings, type Sighting, SUREST_FIRST } from "../finding.ts";
import type { Lookup } from "../lookup.ts";
import { type FileFits, findFiles, fitScore } from "../paths/find-files.ts";
import { type Anchor, driftAt } from "./drift.ts";
import { type FrameName, nameOf } from "./frame-name.ts";
import { type FrameInFile, locateFrame } from "./locate-frame.ts";
import { isAtHeadOfType, likeliestOf, namesakesOf, runningAt } from "./namesakes.ts";
import type { TraceFrame } from "./read-trace.ts";
import { weighByCalls } from "./weigh-by-calls.ts";

const MOST_FRAMES = 400;
const MOST_NAMESAKES = 200;

interface Subject extends FileFits {
  frame: TraceFrame;
  name: FrameName;
}

type Reading = Omit<FrameInFile, "drift" | "isStale">;

export async function locateTrace(all: TraceFrame[], lookup: Lookup): Promise<Findings> {
  // Either end of a long trace may be the innermost.
  const skipped = Math.max(0, all.length - MOST_FRAMES);
  const frames = all.toSpliced(MOST_FRAMES / 2, skipped);
  const subjects = (await findFiles(frames, lookup)).map((found, index): Subject => {
    const frame = frames[index] as TraceFrame;
    return { ...found, frame, name: nameOf(frame) };
  });
  const files = await lookup.files(subjects.flatMap(({ fits }) => fits));
  const readingsOf = ({ frame, name, fits }: Subject): Reading[] =>
    fits.flatMap((fit) => {
      const file = files.get(fileId(fit));
      return file ? { frame, name, file, fit } : [];
    });
  const readings = subjects.flatMap(readingsOf);
  const [anchors, staleRepos] = [
    anchorsByFile(readings),
    new Set(readings.filter(showsDrift).map(({ file }) => file.repo)),
  ];
  const bundled = await bundledNamesakes(subjects, lookup);

  const findings = subjects.map((subject): Finding => {
    const inFiles = bestSightings(readingsOf(subject), anchors, staleRepos);
    const sightings = inFiles.length > 0 ? inFiles : byNameInPackage(subject, bundled);
    const { row, label } = subject.frame;
    return { line: row, text: label, sightings, ...(sightings.length === 0 && { note: whyNotFound(subject) }) };
  });
  const inCallingOrder = (some: Finding[]): Finding[] => (frames[0]?.innermost === "first" ? some.toReversed() : some);
  return {
    findings: inCallingOrder(await weighByCalls(inCallingOrder(findings), lookup.snapshot)),
    cut: skipped > 0 ? [`${skipped} frames in the middle of the trace were not read.`] : [],
  };
}

function anchorsByFile(readings: Reading[]): Map<string, Anchor[]> {
  const anchors = new Map<string, Anchor[]>();
  for (const { frame, name, file, fit } of readings) {
    const [object, ...rivals] = namesakesOf(name, file.outline).filter(isCallable);
    if (!object || rivals.length > 0 || frame.line === undefined || fit.isBuilt || isAtHeadOfType(frame.line, file))
      continue;
    getOrCreate(anchors, `${frame.path} ${fileId(file)}`, () => []).push({ line: frame.line, object });
  }
  return anchors;
}

function showsDrift({ frame: { line }, name, file, fit }: Reading): boolean {
  const namesakes = fit.strength === "sure" && !fit.isBuilt ? namesakesOf(name, file.outline) : [];
  // V8 also names functions that are no objects, and may share a name with one.
  const isTelling = !name.isLoose || namesakes.length === 1;
  return line !== undefined && isTelling && namesakes.length > 0 && !runningAt(line, namesakes, file);
}

/** The surest of all files' answers, and of those, the ones whose path fits best. */
function bestSightings(
  readings: Reading[],
  anchors: ReadonlyMap<string, Anchor[]>,
  staleRepos: ReadonlySet<string>,
): Sighting[] {
  // A file with only a like name has no say where the path names another.
  const isSure = readings.some(({ fit }) => fit.strength === "sure");
  const answers = readings
    .filter(({ fit }) => !isSure || fit.strength === "sure")
    .flatMap((reading) => {
      const { frame, file, fit } = reading;
      const drift = driftAt(frame.line ?? 0, anchors.get(`${frame.path} ${fileId(file)}`) ?? []);
      return locateFrame({ ...reading, drift, isStale: staleRepos.has(file.repo) }).map((sighting) => ({
        sighting,
        fit,
      }));
    });
  const surest = bestBy(answers, ({ sighting }) => -SUREST_FIRST.indexOf(sighting.confidence));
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
    (objectsByRepo.get(repo) ?? []).filter(({ path }) => isInFolder(path, root) && !isTest({ path })),
  );
  const likeliest = likeliestOf(namesakesOf(subject.name, objects), subject.name);
  return likeliest.map((object) => ({
    portions: [{ object, lines: [object.line, object.line] }],
    confidence: "possible",
    reason: "by name, in its package; the frame is in a bundle",
  }));
}

function whyNotFound(subject: Subject): string {
  const sure = subject.fits.find(({ strength }) => strength === "sure");
  if (sure) return `${fileId(sure)} has no such function`;
  if (subject.fits.length > 0 && !mayBeBundled(subject)) return "only a file of the same name is in the index";
  return mayBeBundled(subject)
    ? "it is in a bundle; run Node with --enable-source-maps"
    : "its file is not in the index";
}
