// Finds the tags, or else the commit, whose files have each frame's code on the frame's own line.
import { listTags } from "@vital/git";
import { blobsNamed, commitsChangingAny } from "@vital/git/revisions";
import { fileFilter } from "@vital/ingest/committed";
import { bestBy, distinct, getOrCreate, sum } from "@vital/model";
import {
  agreesByLine,
  agreesWith,
  type FileFit,
  type Frame,
  frameInFile,
  namesOf,
  SearchableText,
} from "@vital/provenance/locating";
import type { FileVersion, GitRepo } from "./git-repo.ts";

const MOST_TAGS = 500;
const MOST_COMMITS = 200;
const MOST_PARSED = 80;
/** A few frames of any trace have a name or a column that cannot be checked. */
const LEAST_SHARE = 0.8;
/** That a frame's line names the function which it called only breaks ties. */
const HINT = 1 / 1024;

/** A frame, and the repo's present or former files that its path fits. */
export interface PlacedFrame {
  frame: Frame;
  fits: FileFit[];
  /** The frame that it called. */
  callee?: Frame;
}

interface Candidate {
  /** A tag's name, or a short commit id. */
  ref: string;
  commit: string;
}

export interface Fitting {
  /** Equally good, newest first. */
  revisions: Candidate[];
  areTags: boolean;
  /** How many of the frames agree with them. */
  agreeing: number;
}

export interface FitSearch {
  /** Absent if none fits better than the indexed commit. */
  best?: Fitting;
  /** How many frames could be checked. */
  frames: number;
  /** How many tags were tried, and whether those are all. */
  tags: { tried: number; areAll: boolean };
}

export async function findFitting(frames: PlacedFrame[], repo: GitRepo): Promise<FitSearch> {
  const { folder, head } = repo.reader;
  const checker = new FrameChecker(frames, repo);
  const all = await listTags(folder);
  const tags = all.slice(-MOST_TAGS).reverse();
  const today = await checker.best([{ ref: head, commit: head }]);
  const byTags = await checker.best(tags.map(({ name, commit }) => ({ ref: name, commit })));
  const search = { tags: { tried: tags.length, areAll: tags.length === all.length && !checker.isCut } };
  let best: Fitting = { ...byTags, areTags: true };
  // A service is often deployed from a commit that has no tag.
  if (byTags.agreeing < checker.checkable.size || byTags.agreeing <= today.agreeing) {
    const commits = await commitsChangingAny(folder, head, repo.record.prefix, checker.paths, MOST_COMMITS);
    const byCommits = await checker.best(commits.map((commit) => ({ ref: commit.slice(0, 10), commit })));
    if (byCommits.agreeing > byTags.agreeing) best = { ...byCommits, areTags: false };
  }
  const isGood = best.agreeing > today.agreeing && best.agreeing >= LEAST_SHARE * checker.checkable.size;
  return { ...search, frames: checker.checkable.size, ...(isGood && { best }) };
}

type Files = Map<string, FileVersion>;

class FrameChecker {
  readonly paths: string[];
  /** The frames that are surely of this repo and can be checked, or that some version agrees with. */
  readonly checkable = new Set<PlacedFrame>();
  isCut = false;
  readonly #frames: PlacedFrame[];
  readonly #repo: GitRepo;
  readonly #texts = new Map<string, SearchableText>();
  #parsed = 0;

  constructor(frames: PlacedFrame[], repo: GitRepo) {
    this.#frames = frames;
    this.#repo = repo;
    this.paths = distinct(frames.flatMap(({ fits }) => fits.map(({ path }) => path)));
  }

  /** A line alone rules most candidates out, so few files are redacted and parsed. */
  async best(candidates: Candidate[]): Promise<Omit<Fitting, "areTags">> {
    const files = await this.#filesOf(candidates);
    const bounded = candidates.map((candidate, index) => {
      const own = files[index] as Files;
      return { candidate, own, bound: sum(this.#frames.map((frame) => this.#bound(frame, own))) };
    });
    const scored: { candidate: Candidate; score: number }[] = [];
    let highest = 0;
    for (const { candidate, own, bound } of bounded.sort((a, b) => b.bound - a.bound)) {
      if (bound < highest || bound === 0) break;
      if (this.#parsed >= MOST_PARSED) {
        this.isCut = true;
        break;
      }
      let score = 0;
      for (const frame of this.#frames) score += await this.#score(frame, own);
      highest = Math.max(highest, score);
      scored.push({ candidate, score });
    }
    const best = new Set(bestBy(scored, ({ score }) => score).map(({ candidate }) => candidate));
    return { revisions: candidates.filter((candidate) => best.has(candidate)), agreeing: Math.floor(highest) };
  }

  async #filesOf(candidates: Candidate[]): Promise<Files[]> {
    const { reader, record } = this.#repo;
    const names = candidates.flatMap(({ commit }) => this.paths.map((path) => `${commit}:${record.prefix}${path}`));
    const [blobs, reasonToSkip] = [await blobsNamed(reader.folder, names), fileFilter(this.paths, record)];
    const files = candidates.map((_, row) =>
      this.paths.flatMap((path, column) => {
        const file = blobs[row * this.paths.length + column];
        return file && !reasonToSkip(path, file.size) ? { path, ...file } : [];
      }),
    );
    await this.#repo.read(files.flat());
    return files.map((own) => new Map(own.map((file) => [file.path, file])));
  }

  /** The most that `#score` could give. */
  #bound(placed: PlacedFrame, files: Files): number {
    const bounds = placed.fits.flatMap(({ path }) => {
      const file = files.get(path);
      if (!file) return [];
      const text = getOrCreate(this.#texts, file.blob, () => new SearchableText(this.#repo.writtenText(file) ?? ""));
      return agreesByLine(placed.frame, text) === false ? [] : 1 + hintOf(placed, text);
    });
    return Math.max(0, ...bounds);
  }

  async #score(placed: PlacedFrame, files: Files): Promise<number> {
    const verdicts: (boolean | undefined)[] = [];
    for (const fit of placed.fits) {
      const file = files.get(fit.path);
      const stored = file && this.#repo.storedText(file);
      if (!file || typeof stored !== "string") continue;
      const text = getOrCreate(this.#texts, `stored ${file.blob}`, () => new SearchableText(stored));
      const verdict = await this.#verdict(placed.frame, fit, file, text);
      verdicts.push(verdict);
      if (!verdict) continue;
      this.checkable.add(placed);
      return 1 + hintOf(placed, text);
    }
    if (placed.fits.some(({ isSure }) => isSure) && verdicts.includes(false)) this.checkable.add(placed);
    return 0;
  }

  async #verdict(frame: Frame, fit: FileFit, file: FileVersion, text: SearchableText): Promise<boolean | undefined> {
    const byLine = agreesByLine(frame, text);
    const name = namesOf(frame)[0]?.words.at(-1);
    if (byLine === false || name === undefined) return byLine;
    if (frame.source !== undefined)
      return byLine && text.lines.slice(0, frame.line).some((line) => line.includes(name));
    this.#parsed += Number(!this.#repo.isParsed(file));
    const outline = (await this.#repo.objectsOf(file)) ?? [];
    return agreesWith(frameInFile(frame, { repo: fit.repo, path: fit.path, text, dirty: false, outline }, fit));
  }
}

function hintOf({ frame, callee }: PlacedFrame, text: SearchableText): number {
  const name = callee && namesOf(callee)[0]?.words.at(-1);
  return name && text.tokensOn(frame.line ?? 0).includes(name) ? HINT : 0;
}
