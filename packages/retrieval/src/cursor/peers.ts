// Code tends to use what similar code uses. Peers are the functions that are like the one at the cursor.
import { folderOf, type GraphObject, isCallable, isInTestFile, type SearchableObject } from "@vital/model";
import type { CandidateCache } from "../candidate-cache.ts";
import { type Links, USES } from "../links.ts";
import { keysOf, mapScores, normalised, ones, only, type ScoreMap, summed, topScores } from "../score-map.ts";
import { keyOf, likeness, ownerKey, wordsOf } from "./names.ts";
import type { Site } from "./site.ts";

const PEERS_PER_GROUP = 25;
const PEERS = 40;
const MOST_EDGES = 60;
/** How much each likeness adds to the logarithm of a peer's weight. */
const LIKENESS = { text: 3, name: 2.5, signature: 1.2, file: 0.8, nearness: 1.5, folder: 0.5, owner: 0.5, base: 0.7 };

export interface Peers {
  /** By all their likenesses together. */
  peers: ScoreMap;
  /** How much of what the cursor's code uses, each of them uses too. */
  sharedUses: ScoreMap;
  uses: Links;
  usedByPeers: ScoreMap;
  usedByBestPeer: ScoreMap;
  usedBySimilarText: ScoreMap;
  usedBySimilarName: ScoreMap;
  usedByNeighbours: ScoreMap;
  usedInFile: ScoreMap;
  usedInClass: ScoreMap;
  usedByCallers: ScoreMap;
}

/** `textMatches` holds every object that the query's words and names found, with its score. */
export async function findPeers(site: Site, textMatches: ScoreMap, cache: CandidateCache): Promise<Peers> {
  const { object, offsets, used, overridden, inward, callers } = site;
  const users = inward.of(...USES);
  const sharedUses = users.sum(normalised(mapScores(used, (_, id) => 1 / Math.log(2 + users.from(id).length))));
  const overriders = inward.of("overrides").max(ones([object.id, ...overridden.keys()]));
  const overriding = ones(keysOf(overridden, overriders));
  const nearness = mapScores(offsets, (offset) => 1 / (1 + Math.abs(offset)));
  const isPeer = (other: SearchableObject): boolean =>
    isCallable(other) && other.id !== object.id && (isInTestFile(object) || !isInTestFile(other));
  const found = await cache.load(keysOf(textMatches, topScores(sharedUses, 2 * PEERS), overriding, nearness));
  const candidates = found.filter(isPeer);

  const ownWords = wordsOf(object);
  const measured = (measure: (peer: GraphObject) => number): ScoreMap =>
    summed(candidates.map((peer) => [peer.id, measure(peer)]));
  const text = measured(({ id }) => textMatches.get(id) ?? 0);
  const name = measured((peer) => likeness(ownWords, wordsOf(peer)));
  const isSibling = (other: GraphObject): boolean => site.ownType.size > 0 && ownerKey(other) === ownerKey(object);
  const alike = measured((peer) => {
    const of = (scores: ScoreMap): number => scores.get(peer.id) ?? 0;
    const isInFolder = peer.repo === object.repo && folderOf(peer.path) === folderOf(object.path);
    const place = offsets.has(peer.id)
      ? LIKENESS.file + 2 * LIKENESS.nearness * of(nearness)
      : LIKENESS.folder * Number(isInFolder);
    const role = LIKENESS.owner * Number(isSibling(peer)) + LIKENESS.base * of(overriding);
    return Math.exp(
      LIKENESS.text * of(text) + LIKENESS.name * of(name) + LIKENESS.signature * of(sharedUses) + place + role,
    );
  });

  const cubed = (scores: ScoreMap): ScoreMap => mapScores(scores, (weight) => weight ** 3);
  const best = (scores: ScoreMap): ScoreMap => normalised(topScores(cubed(scores), PEERS_PER_GROUP));
  const [byText, byName, shortList] = [best(text), best(name), topScores(alike, 1.5 * PEERS)];
  const uses = await cache.walk("out", keysOf(byText, byName, shortList, nearness, callers), USES, MOST_EDGES);
  // A peer that uses much says less about each thing.
  const discounted = mapScores(shortList, (weight, id) => weight / Math.sqrt(3 + uses.from(id).length));
  const peers = normalised(topScores(discounted, PEERS));
  const inFile = ones(nearness.keys());
  return {
    peers,
    sharedUses,
    uses,
    usedByPeers: uses.sum(peers),
    usedByBestPeer: uses.max(peers),
    usedBySimilarText: uses.sum(byText),
    usedBySimilarName: uses.sum(byName),
    usedByNeighbours: uses.sum(nearness),
    usedInFile: uses.sum(normalised(inFile)),
    usedInClass: uses.sum(normalised(only(inFile, (id) => isSibling(cache.get(id))))),
    usedByCallers: uses.sum(normalised(callers)),
  };
}

/** If `readBool` uses `parseBool`, then `readInt` may use `parseInt`. Gives votes for names, by `keyOf`. */
export function analogies({ object }: Site, { peers, uses }: Peers, cache: CandidateCache): ScoreMap {
  const ownWords = wordsOf(object);
  return summed(
    [...peers].flatMap(([id, weight]) => {
      const theirWords = wordsOf(cache.get(id));
      const isTheirs = (word: string): boolean => theirWords.includes(word) && !ownWords.includes(word);
      const ours = ownWords.filter((word) => !theirWords.includes(word));
      const usedNames = uses.from(id).map((used) => wordsOf(cache.get(used)));
      return usedNames
        .filter((words) => words.some(isTheirs))
        .map((words) => [keyOf([...words.filter((word) => !isTheirs(word)), ...ours]), weight] as const);
    }),
  );
}
