import { undecidedPackages } from "@vital/ingest";
import { ALL_REPOS } from "@vital/model";
import { skippedSourceIn } from "@vital/walks";
import type { Status } from "../api.ts";
import { lagOf, lagOfGone, listedOf, together } from "../current/lag.ts";
import { lookAt } from "../current/look.ts";
import { operation } from "../operation.ts";
import { notesOnFolder } from "../project.ts";
import { hasQueue, withQueue } from "../queueing.ts";
import { flag, request } from "../schemas.ts";

export const statusOperation = operation({
  summary: "Lists the indexed repos, what the index lacks of them, and what the queue holds.",
  input: request({ queue: flag }),
  async run({ queue = true }, environment): Promise<Status> {
    const { store, storeName, team } = environment;
    const [repos, records, undecided] = await store.read(ALL_REPOS, (snapshot) =>
      Promise.all([snapshot.repos(), snapshot.repoRecords(), undecidedPackages(snapshot)]),
    );
    const look = environment.refresh ? await lookAt(records, environment) : { due: [], unknown: [] };
    const lag = together(await lagOf(look, 'Run "vital index".', environment), lagOfGone(records, environment));
    const notes = [...(await notesOnFolder(records, environment)), ...lag.notes];
    return {
      store: storeName,
      ...(team && { workspace: await team.workspace() }),
      repos: repos.map(({ name, source, commit, files, objects }) => {
        const record = records.find((candidate) => candidate.name === name) ?? { refused: [], halfParsed: [] };
        return {
          name,
          source,
          commit,
          files,
          objects,
          skipped: skippedSourceIn(record),
          halfParsed: record.halfParsed ?? [],
        };
      }),
      undecided,
      ...listedOf(lag),
      ...(notes.length > 0 && { notes }),
      ...(queue && hasQueue(environment) && { queue: await withQueue(environment, (opened) => opened.status()) }),
    };
  },
});
