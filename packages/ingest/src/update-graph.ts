import type { Draft, RepoRecord } from "@vital/model";
import type { Change, WriteSettings } from "./apply-plan.ts";
import { ExtractionPool } from "./extract/extraction-pool.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { MoveRecorder } from "./moves/move-recorder.ts";
import { resolveChanges } from "./resolve/resolve-changes.ts";
import { withThreads } from "./threads/thread-pool.ts";
import { upgradeFacts } from "./upgrade-facts.ts";

export type UpdateOptions = Partial<Omit<WriteSettings, "draft" | "moves">>;

/** Lets `changeRepos` put and remove files, and then brings the other repos' facts and all the edges up to date. */
export function updateGraph(
  draft: Draft,
  { extractor, timeLimitMs = PARSE_TIME_LIMIT_MS, changesOnly = false, onProgress = () => {} }: UpdateOptions,
  changeRepos: (records: RepoRecord[], settings: WriteSettings) => Promise<Change[]>,
): Promise<void> {
  return withThreads(async (threads) => {
    extractor ??= new ExtractionPool({ threads });
    const settings = { draft, extractor, moves: new MoveRecorder(draft), timeLimitMs, changesOnly, onProgress };
    const records = await draft.repoRecords();
    const changes = await changeRepos(records, settings);
    const others = records.filter(({ name }) => !changes.some(({ repo }) => repo === name));
    const upgrades = await upgradeFacts(others, settings);
    await settings.moves.record();
    await resolveChanges(draft, [...changes, ...upgrades], records, threads, onProgress);
  });
}
