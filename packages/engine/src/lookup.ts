import { ALL_REPOS, type Snapshot, unknownRepo } from "@vital/model";
import { Lookup, type Surroundings } from "@vital/provenance";
import type { Environment } from "./environment.ts";

export async function checkRepos(names: string[] | undefined, snapshot: Snapshot): Promise<void> {
  const repos = names ? await snapshot.repos() : [];
  const unknown = names?.find((name) => !repos.some((repo) => repo.name === name));
  if (unknown !== undefined) throw unknownRepo(unknown, repos);
}

/** Runs a read on one snapshot, among some repos or all. */
export function withLookup<T>(
  { store, toAbsolute }: Environment,
  work: (lookup: Lookup) => Promise<T>,
  repos?: string[],
): Promise<T> {
  return store.read(ALL_REPOS, async (snapshot) => {
    await checkRepos(repos, snapshot);
    const surroundings: Surroundings = {
      toAbsolute,
      // Loaded on demand, because it needs the parser, and nearly every id is still in the index.
      successorInHistory: async (repo, id) => (await import("@vital/history")).successorInHistory(repo, id),
    };
    return work(new Lookup(snapshot, surroundings, repos));
  });
}
