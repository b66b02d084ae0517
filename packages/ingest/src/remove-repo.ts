import { deleteClone } from "@vital/git";
import type { Store } from "@vital/model";
import { changedKeys, NO_REPO, shapeOf } from "./changes.ts";
import { ExtractionPool } from "./extract/extraction-pool.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { MoveRecorder } from "./moves/move-recorder.ts";
import { resolveChanges } from "./resolve/resolve-changes.ts";
import { withThreads } from "./threads/thread-pool.ts";
import { upgradeFacts } from "./upgrade-facts.ts";

/** Does nothing if the store lacks it by the time that this write has its turn. */
export function removeRepo(store: Store, name: string): Promise<void> {
  return store.write(async (draft) => {
    const records = await draft.repoRecords();
    const record = records.find((candidate) => candidate.name === name);
    if (!record) return;
    const states = await draft.fileStates(name);
    await draft.removeFiles(
      name,
      states.map(({ path }) => path),
    );
    await draft.removeRepo(name);
    await draft.compactAfterwards();
    const removal = { parsed: [], changedKeys: changedKeys(name, shapeOf(record, states), NO_REPO) };
    const others = records.filter((other) => other !== record);
    const settings = {
      draft,
      moves: new MoveRecorder(draft),
      timeLimitMs: PARSE_TIME_LIMIT_MS,
      changesOnly: true,
      onProgress: () => {},
    };
    await withThreads(async (threads) => {
      const upgrades = await upgradeFacts(others, { ...settings, extractor: new ExtractionPool(threads) });
      await settings.moves.record();
      await resolveChanges(draft, [removal, ...upgrades], threads, settings.onProgress);
    });
    await deleteClone(record);
  });
}
