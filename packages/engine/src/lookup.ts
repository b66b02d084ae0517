import { ALL_REPOS, type Scope, unknownRepo } from "@vital/model";
import { Lookup, type LookupHost } from "@vital/provenance";
import type { Read } from "@vital/revisions";
import type { Environment } from "./environment.ts";

export async function checkRepos(names: readonly string[] | undefined, { store }: Environment): Promise<void> {
  if (!names) return;
  const repos = await store.read(ALL_REPOS, (snapshot) => snapshot.repos());
  const unknown = names.find((name) => !repos.some((repo) => repo.name === name));
  if (unknown !== undefined) throw unknownRepo(unknown, repos);
}

/** Runs a read on one snapshot, which holds only the repos in scope. */
export async function withLookup<T>(
  environment: Environment,
  work: (lookup: Lookup) => Promise<T>,
  scope: Scope = ALL_REPOS,
): Promise<T> {
  await checkRepos(scope.repos, environment);
  const host: LookupHost = {
    toAbsolute: environment.toAbsolute,
    // Loaded on demand, because it needs the parser, and nearly every id is still in the index.
    successorInHistory: async (repo, id) => (await import("@vital/history")).successorInHistory(repo, id),
    followLink: async (...words) => (await import("@vital/revisions")).followLink(...words),
  };
  return environment.store.read(scope, (snapshot) => work(new Lookup(snapshot, host)));
}

/** For an answer that takes several reads, with work in between that must not hold a snapshot. */
export const readerOf =
  (environment: Environment, scope?: Scope): Read =>
  (work) =>
    withLookup(environment, work, scope);
