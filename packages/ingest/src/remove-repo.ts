import type { Store } from "@vital/model";
import { changedKeys, NO_REPO, shapeOf } from "./changes.ts";
import { forgetClone } from "./git/clone-cache.ts";
import { resolveChanges } from "./resolve-changes.ts";

/** Does nothing if the store lacks it by the time that this write has its turn. */
export function removeRepo(store: Store, name: string): Promise<void> {
  return store.write(async (draft) => {
    const record = (await draft.repoRecords()).find((candidate) => candidate.name === name);
    if (!record) return;
    const states = await draft.fileStates(name);
    await draft.removeFiles(
      name,
      states.map(({ path }) => path),
    );
    await draft.removeRepo(name);
    await resolveChanges(draft, [], changedKeys(name, shapeOf(record, states), NO_REPO), () => {});
    await forgetClone(record);
  });
}
