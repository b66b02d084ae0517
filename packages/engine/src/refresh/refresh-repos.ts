// Brings the embedded store up to date for a one-off query, or says why not.
import { isOutdated } from "@vital/ingest/outdated";
import { messageOf, type RepoOrigin, type RepoRecord } from "@vital/model";
import { reasonNotToWrite } from "@vital/store-sqlite";
import type { Environment } from "../environment.ts";
import { checkFolders } from "./check-folders.ts";
import { type Staleness, stalenessOf } from "./out-of-date.ts";

/** A query waits for another that is refreshing, but not for a long index. */
const WRITE_WAIT_MS = 5000;

/** What is still out of date afterwards, and whether the store may have been written. */
export type Refreshed = Staleness & { changed: boolean };

export async function refreshChanged(records: RepoRecord[], environment: Environment): Promise<Refreshed> {
  const check = await checkFolders(records, environment);
  // A repo indexed by an earlier release may hold secrets, so it is extracted again even if its source is unreachable.
  const isWanted = check.changed.length > 0 || records.some(isOutdated);
  const whyNot = isWanted ? await refresh(check.changed, environment, { changesOnly: true }) : undefined;
  const staleness = await stalenessOf(whyNot ? check : { ...check, changed: [] }, whyNot ?? "", environment);
  return { ...staleness, changed: isWanted };
}

/**
 * Uses each repo's stored settings, because a query may run in any folder, under any configuration.
 * Returns the reason if the repos were not refreshed.
 */
export async function refresh(
  repos: RepoOrigin[],
  { store, storeName, team, refresh }: Environment,
  { changesOnly }: { changesOnly: boolean },
): Promise<string | undefined> {
  if (team) return 'A query does not write to a shared store. Run "vital index".';
  const reason = reasonNotToWrite(storeName);
  if (reason) return `It was not refreshed, because ${reason}.`;
  try {
    const { indexRepos, refreshOf } = await import("@vital/ingest");
    const settings = { changesOnly, waitMs: WRITE_WAIT_MS, onProgress: refresh?.onProgress };
    await indexRepos(store, repos.map(refreshOf), settings);
    return undefined;
  } catch (error) {
    return `It could not be refreshed: ${messageOf(error)}`;
  }
}
