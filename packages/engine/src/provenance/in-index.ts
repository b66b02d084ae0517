// Answers for the index. Git is asked only about what the index alone cannot place.
import { NotFound, parseId, type RepoRecord } from "@vital/model";
import { type Located, type Lookup, provenanceOf, type RepoToAsk, reposLike, reposToAsk } from "@vital/provenance";
import type { Provenance } from "@vital/provenance/results";
import type { Read } from "@vital/revisions";
import { labelOf } from "@vital/text";
import { objectsIn, withFreshness } from "../freshness.ts";
import { type Finish, locate, type ProvenanceInput, withHistories } from "./answer.ts";

type FirstAttempt = { finish: Finish } | { asked: RepoToAsk[]; notFound?: NotFound };

export async function provenanceInIndex(input: ProvenanceInput, read: Read): Promise<Finish> {
  const first = await read((lookup) => attempt(input, lookup));
  if ("finish" in first) return first.finish;
  const { followTarget, followText, withGitRepos, withoutHistory } = await import("@vital/revisions");
  return withGitRepos(async (open) => {
    const repos = await Promise.all(first.asked.map(({ repo, fetches }) => open(repo, { fetches })));
    return read(async (own) => {
      const lookup = withoutHistory(own);
      if (!first.notFound) {
        const { located, fits, notes } = await followText(await locate(input, lookup), repos, lookup);
        return answer(input, located, lookup, { ...(fits.length > 0 && { fits }), ...(notes.length > 0 && { notes }) });
      }
      const text = labelOf(input.target ?? "");
      const carried = await followTarget(
        input.target ?? "",
        repos.filter((repo) => typeof repo !== "string"),
        lookup,
      );
      if (!carried) throw first.notFound;
      if (carried.gone)
        throw new NotFound(
          `"${text}" is not in the index: ${carried.note}. To read it, give --ref ${parseId(carried.gone.id).repo}=${carried.gone.ref}.`,
        );
      return answer(input, { input: "target", parts: [{ line: 1, text, ...carried }], cut: [] }, lookup);
    });
  });
}

async function attempt(input: ProvenanceInput, lookup: Lookup): Promise<FirstAttempt> {
  let located: Located;
  try {
    located = await locate(input, lookup);
  } catch (error) {
    const repos = error instanceof NotFound ? await reposOfTarget(input.target ?? "", lookup) : [];
    if (repos.length === 0) throw error;
    // It may be a typo, which is not worth a fetch.
    return { asked: repos.map((repo) => ({ repo, fetches: input.history === true })), notFound: error as NotFound };
  }
  const asked = await reposToAsk(located, lookup);
  return asked.length > 0 ? { asked } : { finish: await answer(input, located, lookup) };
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
