import { listTags, type Tag } from "@vital/git";
import type { Version } from "@vital/ingest/moves";
import { groupBy } from "@vital/model";
import type { Commit } from "@vital/provenance/results";
import type { CommitReader } from "./commit-reader.ts";
import { mayHave } from "./file-history.ts";

const MOST_TAGS_READ = 20;

/** Takes an object as it was in the commit that introduced it. */
export type FirstTagFinder = (version: Version, introduced: Commit) => Promise<string | null>;

export async function firstTagFinder(reader: CommitReader): Promise<FirstTagFinder> {
  const [listed, graph] = await Promise.all([listTags(reader.folder), reader.graph()]);
  const byCommit = groupBy(listed, ({ commit }) => commit);
  // In the order of their commits, since old releases are often tagged long afterwards.
  const tagged = graph.inOrder(new Set(byCommit.keys()));
  const tags = tagged.map((commit) => byCommit.get(commit)?.[0] as Tag);
  const firsts = graph.firstToReach(tagged);

  const has = async ({ commit }: Tag, { path, id }: Version): Promise<boolean> => {
    const text = await reader.textAt(path, commit);
    return (
      text !== undefined && mayHave(text, id) && (await reader.versionsOf(path, text)).some((own) => own.id === id)
    );
  };
  return async (version, { hash, date }) => {
    const first = tags.find(({ commit }) => commit === firsts.get(hash));
    // A release branch may have had it sooner, by a cherry-pick.
    const sooner = tags
      .slice(0, first && tags.indexOf(first))
      .filter((tag) => Date.parse(tag.date) >= Date.parse(date));
    const ancestors = graph.firstToReach(sooner.length > 0 ? [hash] : []);
    for (const tag of sooner.filter(({ commit }) => !ancestors.has(commit)).slice(0, MOST_TAGS_READ)) {
      if (await has(tag, version)) return tag.name;
    }
    return first?.name ?? null;
  };
}
