import { undecidedPackages } from "@vital/ingest";
import { ALL_REPOS, type RepoRecord } from "@vital/model";
import { findMismatches, skippedSourceIn } from "@vital/walks";
import type { Status } from "../api.ts";
import { operation } from "../operation.ts";
import { notesOnFolder } from "../project.ts";
import { hasQueue, withQueue } from "../queueing.ts";
import { checkFolders } from "../refresh/check-folders.ts";
import { merged, outOfDateField, stalenessOf, stalenessOfMissing } from "../refresh/out-of-date.ts";
import { flag, request } from "../schemas.ts";

export const statusOperation = operation({
  summary: "Lists the indexed repos, what the index lacks of them, and what the queue holds.",
  input: request({ queue: flag }),
  async run({ queue = true }, environment): Promise<Status> {
    const { store, storeName, team } = environment;
    const [repos, records, undecided, versions] = await store.read(ALL_REPOS, async (snapshot) => {
      const all = await snapshot.repoRecords();
      return Promise.all([snapshot.repos(), all, undecidedPackages(snapshot), findMismatches(all, snapshot)]);
    });
    const check = environment.refresh ? await checkFolders(records, environment) : { changed: [], failed: [] };
    const staleness = merged(
      await stalenessOf(check, 'Run "vital index".', environment),
      stalenessOfMissing(records, environment),
    );
    const notes = [...(await notesOnFolder(records, environment)), ...staleness.notes];
    return {
      store: storeName,
      ...(team && { workspace: await team.workspace() }),
      repos: repos.map(({ name, source, commit, files, objects }) => {
        const record = records.find((candidate) => candidate.name === name) ?? { refused: [] };
        const { parent, halfParsed = [] }: Partial<RepoRecord> = record;
        return {
          name,
          ...(parent && { parent }),
          source,
          commit,
          files,
          objects,
          skipped: skippedSourceIn(record),
          halfParsed,
        };
      }),
      undecided,
      versions,
      ...outOfDateField(staleness),
      ...(notes.length > 0 && { notes }),
      ...(queue && hasQueue(environment) && { queue: await withQueue(environment, (opened) => opened.status()) }),
    };
  },
});
