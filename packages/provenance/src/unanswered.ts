// Decides, without git, whether a repo's earlier commits could answer what the index could not.
import { distinct, type RepoRecord } from "@vital/model";
import { termsOf } from "@vital/text";
import type { Lookup } from "./lookup.ts";
import { isFound } from "./match.ts";
import { deployedPathOf } from "./paths/find-files.ts";
import type { Located } from "./provenance-of.ts";
import { isLost, reposOfFrame, reposOfLostFrames } from "./trace/lost-frames.ts";

const MOST_REPOS = 3;
const MOST_TERMS = 32;
const MOST_CANDIDATES = 30;

export interface RepoToAsk {
  repo: RepoRecord;
  /** If all else fits the index: the names of the files that it lacks. */
  onlyIfItHad?: string[];
}

export async function reposToAsk(located: Located, lookup: Lookup): Promise<RepoToAsk[]> {
  const records = await lookup.records();
  if (located.input === "snippet") {
    const lost = located.parts.flatMap((part) => (!isFound(part) && part.code) || []);
    return (await reposLike(lost.join("\n"), lookup)).map((repo) => ({ repo }));
  }
  if (located.input !== "trace") return [];
  const { parts } = located;
  const sure = parts.flatMap((part) => part.driftedIn?.repo ?? (isLost(part, records) ? reposOfFrame(part) : []));
  const possible = reposOfLostFrames(parts, records);
  const names = distinct(parts.flatMap((part) => (isLost(part, records) ? deployedPathOf(part.frame).names : [])));
  const isAllLost = !parts.some(isFound);
  return records.flatMap((repo): RepoToAsk | [] => {
    if (sure.includes(repo.name)) return { repo };
    if (!possible.includes(repo.name) || repo.commit === null) return [];
    return isAllLost ? { repo } : { repo, onlyIfItHad: names };
  });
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
