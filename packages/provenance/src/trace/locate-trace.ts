import { bestBy, distinct, type FileRef, fileId, type GraphObject, isInFolder, isInTestFile } from "@vital/model";
import type { Lookup } from "../lookup.ts";
import { type LocatedParts, type Match, matchAt, objectsOf, SUREST_FIRST } from "../match.ts";
import { type FileFit, type FileFits, findFiles, fitScore } from "../paths/find-files.ts";
import { agreesWith } from "./agreement.ts";
import { locateByFormerIds } from "./by-former-id.ts";
import { type FrameInFile, frameInFile } from "./frame-in-file.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { locateInCells } from "./in-cells.ts";
import { measureShifts, type Shift } from "./line-shifts.ts";
import { locateFrame } from "./locate-frame.ts";
import type { LocatedFrame } from "./located-frame.ts";
import { isLost, reposOfLostFrames } from "./lost-frames.ts";
import { likeliestOf, objectsNamed } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";
import { weighByCalls } from "./weigh-by-calls.ts";
import { locateWithoutFiles } from "./without-file.ts";

const MOST_FRAMES = 400;
const MOST_WITH_NAME = 200;

interface FrameWithFiles extends FileFits {
  frame: Frame;
  name: FrameName;
}

export interface LocatedTrace extends LocatedParts {
  parts: LocatedFrame[];
}

export async function locateTrace(frames: Frame[], lookup: Lookup): Promise<LocatedTrace> {
  const located = await locateFrames(frames, lookup);
  const skipped = frames.length - located.length;
  return {
    parts: located,
    cut: skipped > 0 ? [`${skipped} frames in the middle of the trace were not read.`] : [],
  };
}

export async function locateFrames(all: Frame[], lookup: Lookup): Promise<LocatedFrame[]> {
  // Either end of a long trace may be the innermost.
  const frames = all.toSpliced(MOST_FRAMES / 2, Math.max(0, all.length - MOST_FRAMES));
  const withFiles = (await findFiles(frames, lookup)).map((found, index): FrameWithFiles => {
    const frame = frames[index] as Frame;
    return { ...found, frame, name: namesOf(frame)[0] as FrameName };
  });
  const files = await lookup.files(withFiles.flatMap(({ fits }) => fits));
  const inEachFile = ({ frame, fits }: FrameWithFiles): FrameInFile[] =>
    fits.flatMap((fit) => {
      const file = files.get(fileId(fit));
      return file ? frameInFile(frame, file, fit) : [];
    });
  const candidates = withFiles.map(inEachFile);
  const shiftOf = measureShifts(candidates.flat());
  const bundled = await objectsNamedInBundles(withFiles, lookup);
  const withoutFiles = new Map([
    ...(await locateWithoutFiles(frames, lookup)),
    ...(await locateInCells(frames, lookup)),
  ]);

  const parts = withFiles.map((item, index): LocatedFrame => {
    const inFiles = withoutFiles.get(item.frame) ?? bestMatches(candidates[index] ?? [], shiftOf);
    const matches = inFiles.length > 0 ? inFiles : byNameInPackage(item, bundled);
    const { frame, fits, packages } = item;
    const note = matches.length === 0 && { note: whyNotFound(item) };
    const driftedIn = fileOfDrift(candidates[index] ?? [], matches);
    return { line: frame.row, text: frame.label, matches, ...note, frame, fits, packages, driftedIn };
  });
  const followed = await withFormerIds(parts, lookup);
  const inCallingOrder = (some: LocatedFrame[]): LocatedFrame[] =>
    frames[0]?.innermost === "first" ? some.toReversed() : some;
  return inCallingOrder(await weighByCalls(inCallingOrder(followed), lookup.snapshot));
}

async function withFormerIds(parts: LocatedFrame[], lookup: Lookup): Promise<LocatedFrame[]> {
  const records = await lookup.records();
  const lost = parts.flatMap((part) => (isLost(part, records) ? part.frame : []));
  const moved = await locateByFormerIds(lost, reposOfLostFrames(parts, records), lookup);
  return parts.map((part) => {
    const matches = moved.get(part.frame);
    return matches ? { ...part, matches, note: undefined, driftedIn: objectsOf(matches)[0] } : part;
  });
}

/** The surest of all files' answers, and of those, the ones whose path fits best. */
function bestMatches(candidates: FrameInFile[], shiftOf: (own: FrameInFile) => Shift): Match[] {
  // If the path surely names a file, those that only share its name are ignored.
  const isSure = candidates.some(({ fit }) => fit.isSure);
  const answers = candidates
    .filter(({ fit }) => !isSure || fit.isSure)
    .flatMap((own) => locateFrame({ ...own, ...shiftOf(own) }).map((match) => ({ match, fit: own.fit })));
  // A line may agree by chance in a file of the same name, which says less than a folder that agrees.
  const hasFolder = ({ shared, isBuilt }: FileFit): boolean => shared > 1 && !isBuilt;
  const credible = bestBy(answers, ({ match, fit }) =>
    Number(isSure || hasFolder(fit) || match.confidence === "exact"),
  );
  const surest = bestBy(credible, ({ match }) => -SUREST_FIRST.indexOf(match.confidence));
  return bestBy(surest, ({ fit }) => fitScore(fit)).map(({ match }) => match);
}

function fileOfDrift(candidates: FrameInFile[], matches: Match[]): FileRef | undefined {
  const matched = new Set(objectsOf(matches).map(fileId));
  const own = candidates.filter(({ fit }) => fit.isSure || matched.has(fileId(fit)));
  return own.every((one) => agreesWith(one) === false) ? own[0]?.fit : undefined;
}

/** A bundle has no file's name, so its functions are searched for in all of its package. */
const mayBeBundled = ({ name, packages, fits }: FrameWithFiles): boolean =>
  name.isLoose && packages.length > 0 && fits.every(({ isBuilt }) => isBuilt);

function objectsNamedInBundles(withFiles: FrameWithFiles[], lookup: Lookup): Promise<GraphObject[]> {
  const bundled = withFiles.filter(mayBeBundled);
  const names = bundled.flatMap(({ name }) => name.words.at(-1) ?? []);
  const repos = distinct(bundled.flatMap(({ packages }) => packages.map(({ repo }) => repo)));
  return lookup.named(names, { limit: MOST_WITH_NAME, repos });
}

function byNameInPackage(item: FrameWithFiles, named: GraphObject[]): Match[] {
  const objects = (mayBeBundled(item) ? item.packages : []).flatMap(({ repo, root }) =>
    named.filter((object) => object.repo === repo && isInFolder(object.path, root) && !isInTestFile(object)),
  );
  const likeliest = likeliestOf(item.name, objectsNamed(item.name, objects));
  return likeliest.map((object) =>
    matchAt(object, object.line, "possible", "by name, in its package; the frame is in a bundle"),
  );
}

function whyNotFound(item: FrameWithFiles): string {
  if (item.frame.rules.isInCells) return "it is in a cell, and no indexed notebook has its function or its quoted code";
  if (!item.frame.path) return "it names no file, and its function is not in the index";
  const sure = item.fits.find(({ isSure }) => isSure);
  if (sure) return `${fileId(sure)} has no such function`;
  if (mayBeBundled(item)) return `it is in a bundle; ${item.frame.rules.functions?.callSites?.bundleRemedy}`;
  return item.fits.length > 0 ? "only a file of the same name is in the index" : "its file is not in the index";
}
