// Answers for the index. Git is asked only about what the index alone cannot place.
import { NotFound, parseId, type RepoRecord } from "@vital/model";
import { type Located, type Lookup, provenanceOf, type RepoToAsk, reposLike, reposToAsk } from "@vital/provenance";
import type { Provenance } from "@vital/provenance/results";
import type { Read } from "@vital/revisions";
import { isWorthOpening } from "@vital/revisions/worth-opening";
import { objectsIn, withFreshness } from "../freshness.ts";
import { type Finish, locate, type ProvenanceInput, withHistories } from "./answer.ts";

/** The index has an answer already, and a server must give one within a minute. */
const UNASKED_FETCH_MS = 20_000;

interface FirstAttempt {
  /** What the index alone gives. Absent if git will surely be asked. */
  outcome?: Finish | NotFound;
  asked: RepoToAsk[];
}

export async function provenanceInIndex(input: ProvenanceInput, read: Read): Promise<Finish> {
  const { outcome, asked } = await read((lookup) => attempt(input, lookup));
  const records: RepoRecord[] = [];
  for (const one of asked) if (await isWorthOpening(one)) records.push(one.repo);
  if (outcome && records.length === 0) return outcome instanceof NotFound ? Promise.reject(outcome) : outcome;

  const { followTarget, followText, withGitRepos, withoutHistory } = await import("@vital/revisions");
  // A target may be a typo, which is not worth a fetch.
  const fetches = input.target === undefined || input.history === true;
  const signal = input.history ? undefined : AbortSignal.timeout(UNASKED_FETCH_MS);
  return withGitRepos(async (open) => {
    const repos = await Promise.all(records.map((record) => open(record, { fetches, signal })));
    return read(async (own) => {
      const lookup = withoutHistory(own);
      const { located, ...more } =
        outcome instanceof NotFound
          ? await followTarget(input.target ?? "", outcome, repos, lookup)
          : await followText(await locate(input, lookup), repos, lookup);
      return answer(input, located, lookup, more);
    });
  });
}

async function attempt(input: ProvenanceInput, lookup: Lookup): Promise<FirstAttempt> {
  try {
    const located = await locate(input, lookup);
    const asked = await reposToAsk(located, lookup);
    return asked.every(({ onlyIfItHad }) => onlyIfItHad)
      ? { outcome: await answer(input, located, lookup), asked }
      : { asked };
  } catch (error) {
    if (!(error instanceof NotFound)) throw error;
    return { outcome: error, asked: (await reposOfTarget(input.target ?? "", lookup)).map((repo) => ({ repo })) };
  }
}

async function reposOfTarget(target: string, lookup: Lookup): Promise<RepoRecord[]> {
  // A link, a route or a title.
  if (/:\/\/|^\/|\s/.test(target)) return [];
  const named = (await lookup.records()).filter(({ name }) => name === parseId(target).repo);
  return named.length > 0 ? named.filter(({ commit }) => commit !== null) : reposLike(target, lookup);
}

async function answer(
  input: ProvenanceInput,
  located: Located,
  lookup: Lookup,
  more: Pick<Provenance, "fits" | "notes"> = {},
): Promise<Finish> {
  const found = { ...(await provenanceOf(located, input.limit, lookup)), ...more };
  return withHistories(input, located, await withFreshness(found, objectsIn(found.matches), lookup), lookup);
}
