import { type Body, type Draft, distinctFiles, groupBy, type Progress, type Resolution, unpack } from "@vital/model";
import { resolveFile, World } from "@vital/resolver";
import type { Change } from "./apply-plan.ts";
import { StoredCatalog } from "./stored-catalog.ts";

const FILES_A_BATCH = 50;

/** Resolves the parsed files and the readers of changed keys. A first index is the same, from nothing. */
export async function resolveChanges(
  draft: Draft,
  changes: Change[],
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const readers = await draft.readersOf(changes.flatMap(({ changedKeys }) => changedKeys));
  const stale = distinctFiles([...changes.flatMap(({ parsed }) => parsed), ...readers]);
  const records = await draft.repoRecords();
  for (const [repo, files] of groupBy(stale, (file) => file.repo)) {
    // A catalog for each repo, so that memory follows the largest and not the workspace.
    const catalog = new StoredCatalog(draft, records);
    const world = new World(catalog);
    const paths = files.map(({ path }) => path).sort();
    for (let done = 0; done < paths.length; ) {
      const batch = paths.slice(done, done + FILES_A_BATCH);
      const resolutions: Resolution[] = [];
      for (const [path, serialised] of await draft.references(repo, batch)) {
        const body = unpack<Body>(serialised);
        resolutions.push(await catalog.run(() => resolveFile({ repo, path }, body, world)));
      }
      await draft.putResolutions(repo, resolutions);
      done += batch.length;
      onProgress({ repo, phase: "resolving", done, total: paths.length });
    }
  }
}
