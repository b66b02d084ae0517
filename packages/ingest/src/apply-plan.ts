import { EXTRACTOR_VERSION } from "@vital/languages/version";
import {
  type Draft,
  type ExtractedFile,
  type FileRef,
  type FileState,
  type Progress,
  type RepoRecord,
  stateOf,
} from "@vital/model";
import { changedKeys, packagesOf, shapeOf } from "./changes.ts";
import { storedSkip } from "./discover/skip-reasons.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import type { MoveRecorder } from "./moves/move-recorder.ts";
import { isOutdated } from "./outdated.ts";
import { type Plan, type PlanSettings, refusalStamp } from "./plan.ts";

/** Text written to the store at once: enough to be worth a statement, little enough to keep the threads fed. */
const BATCH_CHARACTERS = 200_000;

export interface WriteSettings extends PlanSettings {
  draft: Draft;
  extractor: Extractor;
  moves: MoveRecorder;
  onProgress(progress: Progress): void;
}

/** What is left to resolve. */
export interface Change {
  parsed: FileRef[];
  changedKeys: string[];
}

/** Brings one repo's files, objects and record up to date. Its edges wait until every repo's facts are in. */
export async function applyPlan(
  repo: Omit<RepoRecord, "packages" | "refused" | "halfParsed" | "extractor">,
  { stored, repoFiles, tasks }: Plan,
  earlier: RepoRecord | undefined,
  settings: WriteSettings,
): Promise<Change & { removed: number }> {
  const { draft, moves } = settings;
  const { name } = repo;
  const broken = await extractAndStore(name, { stored, repoFiles, tasks }, settings);

  const { states, refused, parsed } = repoFiles;
  const removed = stored.map(({ path }) => path).filter((path) => !states.has(path));
  await moves.beforeRemoving(name, removed);
  await draft.removeFiles(name, removed);

  const isParsed = new Set(parsed);
  const stillBroken = earlier?.halfParsed?.filter((path) => states.has(path) && !isParsed.has(path)) ?? [];
  const findings = { refused, halfParsed: [...stillBroken, ...broken].sort(), extractor: EXTRACTOR_VERSION };
  if (earlier && mayHaveTextToErase(earlier, repo)) await draft.compactAfterwards();

  if (earlier && parsed.length + removed.length === 0 && hasSameManifests(earlier, repo)) {
    await draft.putRepo({ ...repo, ...findings, packages: earlier.packages });
    return { parsed: [], changedKeys: [], removed: 0 };
  }

  const current = [...states.values()];
  const packages = packagesOf(repo, current);
  const record = { ...repo, ...findings, packages };
  await draft.putRepo(record);

  return {
    parsed: parsed.map((path) => ({ repo: name, path })),
    changedKeys: changedKeys(name, shapeOf(earlier, stored), shapeOf(record, current)),
    removed: removed.length,
  };
}

/** Whether the same files make the same packages and keys. Most repos of a workspace are untouched by an edit. */
const hasSameManifests = (earlier: RepoRecord, { manifests }: Pick<RepoRecord, "manifests">): boolean =>
  !isOutdated(earlier) && JSON.stringify(earlier.manifests) === JSON.stringify(manifests);

/** Whether stored text may now be excluded or redacted. A new release may recognise more secrets. */
const mayHaveTextToErase = (
  earlier: RepoRecord,
  { excludes, redact }: Pick<RepoRecord, "excludes" | "redact">,
): boolean => isOutdated(earlier) || earlier.redact !== redact || earlier.excludes.join() !== excludes.join();

/** Gives the paths of the files that had a syntax error. */
async function extractAndStore(
  repo: string,
  { stored, repoFiles, tasks }: Plan,
  settings: WriteSettings,
): Promise<string[]> {
  const { draft, extractor, moves, onProgress } = settings;
  const storedPaths = new Set(stored.map(({ path }) => path));
  const put = async (files: ExtractedFile[]): Promise<void> => {
    await moves.beforePutting(repo, files, storedPaths);
    await draft.putFiles(repo, files);
  };
  const restamped: FileState[] = [];
  const batch: ExtractedFile[] = [];
  const broken: string[] = [];
  let [done, characters] = [0, 0];
  for await (const [{ path, stamp }, outcome] of extractor.extract(tasks)) {
    if (outcome.is === "refused") {
      const skip = storedSkip({ path, reason: outcome.reason });
      repoFiles.refused.push({ ...skip, stamp: refusalStamp(stamp), ...(!outcome.isPermanent && { retry: true }) });
    } else if (outcome.is === "unchanged") {
      repoFiles.states.set(path, outcome.state);
      restamped.push(outcome.state);
    } else {
      repoFiles.states.set(path, stateOf(outcome.file));
      repoFiles.parsed.push(path);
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
  await draft.putStates(repo, restamped);
  return broken;
}
