// Decides, without git, whether a repo's earlier commits could answer what the index could not.
import { distinct, type RepoRecord } from "@vital/model";
import { termsOf } from "@vital/text";
import type { Lookup } from "./lookup.ts";
import { isFound } from "./match.ts";
import type { Located } from "./provenance-of.ts";
import { isLost, reposOfFrame, reposOfLostFrames } from "./trace/lost-frames.ts";

const MOST_REPOS = 3;
const MOST_TERMS = 32;
const MOST_CANDIDATES = 30;

export interface RepoToAsk {
  repo: RepoRecord;
  /** Whether there is reason enough to fetch its history, if it was indexed by URL. */
  fetches: boolean;
}

export async function reposToAsk(located: Located, lookup: Lookup): Promise<RepoToAsk[]> {
  const records = await lookup.records();
  if (located.input === "snippet") {
    const lost = located.parts.flatMap((part) => (!isFound(part) && part.code) || []);
    return (await reposLike(lost.join("\n"), lookup)).map((repo) => ({ repo, fetches: true }));
  }
  if (located.input !== "trace") return [];
  const { parts } = located;
  const sure = parts.flatMap((part) => part.driftedIn?.repo ?? (isLost(part, records) ? reposOfFrame(part) : []));
  const possible = reposOfLostFrames(parts, records);
  // Most traces have frames of somebody's own script, which are no sign of another version if the rest fit.
  const isAllLost = !parts.some(isFound);
  return records
    .filter(({ name }) => sure.includes(name) || possible.includes(name))
    .map((repo) => ({ repo, fetches: isAllLost || sure.includes(repo.name) }));
}

/** The few repos with commits whose code has most to do with a text. */
export async function reposLike(text: string, lookup: Lookup): Promise<RepoRecord[]> {
  const terms = distinct(termsOf(text)).slice(0, MOST_TERMS);
  const records = (await lookup.records()).filter(({ commit }) => commit !== null && terms.length > 0);
  if (records.length <= MOST_REPOS) return records;
  const objects = await lookup.snapshot.objects(await lookup.snapshot.candidates(terms, { limit: MOST_CANDIDATES }));
  const names = distinct(objects.map(({ repo }) => repo));
  return names.flatMap((name) => records.filter((record) => record.name === name)).slice(0, MOST_REPOS);
}
