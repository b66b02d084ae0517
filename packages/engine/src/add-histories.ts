import { historiesOf, type Subject } from "@vital/history";
import { type CodeObject, distinctBy, groupBy, type History, type Provenance, type RepoOrigin } from "@vital/model";
import { copiesOf, idsThroughTime, type Located, type Lookup, objectsOf, textOfObject } from "@vital/provenance";

/** Each may take seconds, in a long history. */
const MOST_HISTORIES = 20;

interface Inquiry extends Subject {
  repo: RepoOrigin;
  copies: CodeObject[];
}

/**
 * Reads what the index knows of each object's past. What it gives asks git for the rest, and should be run once the
 * snapshot is closed, because that may mean a fetch.
 */
export async function prepareHistories(
  { findings }: Located,
  provenance: Provenance,
  lookup: Lookup,
): Promise<() => Promise<Provenance>> {
  const meant = new Set(findings.flatMap(({ sightings }) => objectsOf(sightings)).map(({ id }) => id));
  const objects = distinctBy(
    provenance.matches.map(({ object }) => object),
    ({ id }) => id,
  );
  const wanted = objects.filter(({ id }) => meant.has(id));
  const inquiries: Inquiry[] = [];
  for (const repo of await lookup.snapshot.repos()) {
    const own = wanted.slice(0, MOST_HISTORIES).filter((object) => object.repo === repo.name);
    for (const object of own) {
      const [text, copies] = [await textOfObject(object, lookup), await copiesOf(object.id, lookup)];
      inquiries.push({ repo, ids: idsThroughTime(object.id, await lookup.successorsIn(repo.name)), text, copies });
    }
  }
  const cut = wanted.length > MOST_HISTORIES ? [`Only the first ${MOST_HISTORIES} objects have their history.`] : [];

  return async () => {
    const histories = await askGit(inquiries);
    const matches = provenance.matches.map((match) => {
      const history = histories.get(match.object.id);
      return history ? { ...match, history } : match;
    });
    return { ...provenance, matches, cut: [...provenance.cut, ...cut] };
  };
}

async function askGit(inquiries: Inquiry[]): Promise<Map<string | undefined, History>> {
  const histories = new Map<string | undefined, History>();
  for (const [repo, own] of groupBy(inquiries, (inquiry) => inquiry.repo)) {
    for (const [index, story] of (await historiesOf(own, repo)).entries()) {
      const { ids, copies } = own[index] as Inquiry;
      histories.set(ids[0], { ...story, copies });
    }
  }
  return histories;
}
