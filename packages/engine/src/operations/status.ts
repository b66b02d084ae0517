import { undecidedPackages } from "@vital/ingest";
import type { Status } from "../api.ts";
import { operation } from "../operation.ts";
import { hasQueue, withQueue } from "../queueing.ts";
import { flag, request } from "../schemas.ts";

export const statusOperation = operation({
  summary: "Lists the indexed repos, and what the queue holds.",
  input: request({ queue: flag }),
  async run({ queue = true }, environment): Promise<Status> {
    const { store, storeName, team } = environment;
    const [repos, undecided] = await store.read((snapshot) =>
      Promise.all([snapshot.repos(), undecidedPackages(snapshot)]),
    );
    return {
      store: storeName,
      ...(team && { workspace: await team.workspace() }),
      repos: repos.map(({ name, source, commit, files, objects }) => ({ name, source, commit, files, objects })),
      undecided,
      ...(queue && hasQueue(environment) && { queue: await withQueue(environment, (opened) => opened.status()) }),
    };
  },
});
