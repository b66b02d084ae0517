import { historiesOf, type Subject } from "@vital/history";
import { type CodeObject, distinctBy, groupBy, type RepoRecord } from "@vital/model";
import { copiesOf, currentAndFormerIds, type Located, type Lookup, objectsOf, redactedTextOf } from "@vital/provenance";
import type { History, Provenance, ProvenanceMatch } from "@vital/provenance/results";

/** Each may take seconds in a repo with many commits. */
const MOST_HISTORIES = 20;

interface HistoryRequest extends Subject {
  match: ProvenanceMatch;
  repo: RepoRecord;
  copies: CodeObject[];
}

/**
 * Reads what the index knows of each object's history. The function that it returns asks git for the rest. Call that
 * after the snapshot is closed, because it may fetch.
 */
export async function prepareHistories(
  { parts }: Located,
  provenance: Provenance,
  lookup: Lookup,
): Promise<() => Promise<Provenance>> {
  const located = new Set(parts.flatMap(({ matches }) => objectsOf(matches)).map(({ id }) => id));
  const objects = distinctBy(
    provenance.matches.map(({ object }) => object),
    ({ id }) => id,
  );
  const wanted = objects.filter(({ id }) => located.has(id));
  const requests: HistoryRequest[] = [];
  for (const repo of await lookup.records()) {
    const own = wanted.slice(0, MOST_HISTORIES).filter((object) => object.repo === repo.name);
    for (const object of own) {
      const [text, copies] = [await redactedTextOf(object, lookup), await copiesOf(object.id, lookup)];
      const ids = currentAndFormerIds(object.id, await lookup.successorsIn(repo.name));
      const [indexed] = await lookup.texts([object]);
      const file = indexed && { path: object.path, lines: indexed.text.lines, dirty: indexed.dirty };
      for (const match of provenance.matches.filter((other) => other.object.id === object.id)) {
        const matched = file && { lines: match.lines, start: object.start, file };
        requests.push({ match, repo, ids, text, copies, matched });
      }
    }
  }
  const cut = wanted.length > MOST_HISTORIES ? [`Only the first ${MOST_HISTORIES} objects have their history.`] : [];

  return async () => {
    const histories = await askGit(requests);
    const matches = provenance.matches.map((match) => {
      const history = histories.get(match);
      return history ? { ...match, history } : match;
    });
    return { ...provenance, matches, cut: [...provenance.cut, ...cut] };
  };
}

async function askGit(requests: HistoryRequest[]): Promise<Map<ProvenanceMatch, History>> {
  const histories = new Map<ProvenanceMatch, History>();
  for (const [repo, own] of groupBy(requests, (request) => request.repo)) {
    for (const [index, commits] of (await historiesOf(own, repo)).entries()) {
      const { match, copies } = own[index] as HistoryRequest;
      histories.set(match, { ...commits, copies });
    }
  }
  return histories;
}
