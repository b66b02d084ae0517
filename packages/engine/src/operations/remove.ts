import { removeRepo } from "@vital/ingest";
import { ALL_REPOS, unknownRepo } from "@vital/model";
import type { Removed } from "../api.ts";
import { operation } from "../operation.ts";
import { hasQueue, withQueue } from "../queueing.ts";
import { request, text } from "../schemas.ts";

export const removeOperation = operation({
  summary: "Takes a repo out of the index and the queue.",
  input: request({ repo: text }),
  async run({ repo }, environment): Promise<Removed> {
    const { store } = environment;
    // A write would make the store if there were none.
    const repos = await store.read(ALL_REPOS, (snapshot) => snapshot.repos());
    // First, or a worker would bring the repo back.
    const wasQueued = hasQueue(environment) && (await withQueue(environment, (queue) => queue.forget(repo)));
    if (!wasQueued && !repos.some(({ name }) => name === repo)) throw unknownRepo(repo, repos);
    const nested = await removeRepo(store, repo);
    return { removed: repo, ...(nested.length > 0 && { nested }) };
  },
});
