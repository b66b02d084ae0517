import { EXTRACTOR_VERSION } from "@vital/languages/version";
import { type Draft, type ExtractedFile, type FileState, type Progress, type RepoRecord, stateOf } from "@vital/model";
import { changedKeys, hasSameLinks, packagesOf, shapeOf } from "./changes.ts";
import { storedSkip } from "./discover/skip-reasons.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import type { MoveRecorder } from "./moves/move-recorder.ts";
import { isOutdated } from "./outdated.ts";
import { type Plan, type PlanSettings, refusalStamp } from "./plan.ts";
import type { Seed } from "./seed.ts";

/** Text written to the store at once: enough to be worth a statement, little enough to keep the threads fed. */
const BATCH_CHARACTERS = 200_000;

export interface WriteSettings extends PlanSettings {
  draft: Draft;
  extractor: Extractor;
  moves: MoveRecorder;
  onProgress(progress: Progress): void;
}

/** What a write did to one repo, and so what is left to resolve. */
export interface Change {
  repo: string;
  parsed: string[];
  changedKeys: string[];
  /** The paths that it no longer has. */
  gone?: string[];
  /** What its other files were copied from. */
  seed?: Seed;
}

/** Brings one repo's files, objects and record up to date. Its edges wait until every repo's facts are in. */
export async function applyPlan(
  repo: Omit<RepoRecord, "packages" | "refused" | "halfParsed" | "extractor">,
  plan: Plan,
  earlier: RepoRecord | undefined,
  settings: WriteSettings,
  seed?: Seed,
): Promise<Change & { removed: number; record: RepoRecord }> {
  const { draft, moves } = settings;
  const { states, unchanged, refused, parsed, broken } = await extractAndStore(repo.name, plan, settings, seed);
  if (seed) {
    moves.noteAdded(repo.name, unchanged);
    broken.push(...(await seed.copyFiles(repo.name, unchanged)));
  } else await draft.putStates(repo.name, unchanged);

  const present = new Set(states.map(({ path }) => path));
  const removed = plan.stored.map(({ path }) => path).filter((path) => !present.has(path));
  await moves.beforeRemoving(repo.name, removed);
  await draft.removeFiles(repo.name, removed);
  if (earlier && mayHaveTextToErase(earlier, repo)) await draft.compactAfterwards();

  const isParsed = new Set(parsed);
  const stillBroken = earlier?.halfParsed?.filter((path) => present.has(path) && !isParsed.has(path)) ?? [];
  const halfParsed = [...stillBroken, ...broken].sort();
  const isUntouched = earlier && parsed.length + removed.length === 0 && hasSameLayout(earlier, repo);
  const packages = isUntouched ? earlier.packages : packagesOf(repo, states);
  const record = { ...repo, refused, halfParsed, extractor: EXTRACTOR_VERSION, packages };
  await draft.putRepo(record);

  const keys = isUntouched ? [] : changedKeys(repo.name, shapeOf(earlier, plan.stored), shapeOf(record, states));
  return { repo: repo.name, parsed, changedKeys: keys, gone: removed, seed, removed: removed.length, record };
}

/** Whether the same files make the same packages and keys. Most repos of a workspace are untouched by an edit. */
const hasSameLayout = (earlier: RepoRecord, repo: Pick<RepoRecord, "manifests" | "links" | "nested">): boolean =>
  !isOutdated(earlier) &&
  hasSameLinks(earlier, repo) &&
  JSON.stringify(earlier.manifests) === JSON.stringify(repo.manifests);

/** Whether stored text may now be excluded or redacted. A new release may recognise more secrets. */
const mayHaveTextToErase = (
  earlier: RepoRecord,
  { excludes, includes = [], redact }: Pick<RepoRecord, "excludes" | "includes" | "redact">,
): boolean =>
  isOutdated(earlier) ||
  earlier.redact !== redact ||
  earlier.excludes.join() !== excludes.join() ||
  (earlier.includes ?? []).join() !== includes.join();

interface Extracted {
  /** Of all the repo's files. */
  states: FileState[];
  refused: RepoRecord["refused"];
  /** Those that were read, and have the text that is known. They have not been stored. */
  unchanged: FileState[];
  parsed: string[];
  /** The parsed files that had a syntax error. */
  broken: string[];
}

async function extractAndStore(
  repo: string,
  { stored, kept, refused: stillRefused, tasks }: Plan,
  settings: WriteSettings,
  seed: Seed | undefined,
): Promise<Extracted> {
  const { draft, extractor, moves, onProgress } = settings;
  const storedPaths = new Set(stored.map(({ path }) => path));
  const put = async (files: ExtractedFile[]): Promise<void> => {
    await moves.beforePutting(repo, files, storedPaths);
    await draft.putFiles(repo, files);
  };
  const refused = [...stillRefused];
  const unchanged: FileState[] = [];
  const parsed: FileState[] = [];
  const batch: ExtractedFile[] = [];
  const broken: string[] = [];
  let [done, characters] = [0, 0];
  for await (const [{ path, stamp }, outcome] of seed?.extract(tasks, extractor) ?? extractor.extract(tasks)) {
    if (outcome.is === "refused") {
      const skip = storedSkip({ path, reason: outcome.reason });
      refused.push({ ...skip, stamp: refusalStamp(stamp), ...(!outcome.isPermanent && { retry: true }) });
    } else if (outcome.is === "unchanged") {
      unchanged.push(outcome.state);
    } else {
      parsed.push(stateOf(outcome.file));
      if (!outcome.isClean) broken.push(path);
      batch.push(outcome.file);
      characters += outcome.file.text.length;
    }
    if (characters > BATCH_CHARACTERS) {
      await put(batch.splice(0));
      characters = 0;
    }
    onProgress({ repo, phase: "parsing", done: ++done, total: tasks.length });
  }
  await put(batch);
  const states = [...kept, ...unchanged, ...parsed];
  return { states, unchanged, refused, parsed: parsed.map(({ path }) => path), broken };
}
