import { deleteClone } from "@vital/git";
import type { Store } from "@vital/model";
import { changedKeys, NO_REPO, shapeOf } from "./changes.ts";
import { updateGraph } from "./update-graph.ts";

/** Does nothing if the store lacks it by the time that this write has its turn. */
export function removeRepo(store: Store, name: string): Promise<void> {
  return store.write(async (draft) => {
    const record = (await draft.repoRecords()).find((candidate) => candidate.name === name);
    if (!record) return;
    await updateGraph(draft, {}, async () => {
      const states = await draft.fileStates(name);
      const paths = states.map(({ path }) => path);
      await draft.removeFiles(name, paths);
      await draft.removeRepo(name);
      await draft.compactAfterwards();
      return [{ repo: name, parsed: [], changedKeys: changedKeys(name, shapeOf(record, states), NO_REPO) }];
    });
    await deleteClone(record);
  });
}
