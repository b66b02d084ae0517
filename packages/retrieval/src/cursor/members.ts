// The members that code at the cursor could reach, through the types that it has or is likely to use.
import { hasSharedRegion, isType } from "@vital/model";
import type { CandidateCache } from "../candidate-cache.ts";
import { Links, USES } from "../links.ts";
import { highest, keysOf, mapScores, ones, only, type ScoreMap, topScores } from "../score-map.ts";
import type { Site } from "./site.ts";

const INHERITANCE_DEPTH = 3;
const MOST_MEMBERS = 200;
const MOST_FIELDS = 60;
const MOST_EDGES = 20;
const TYPES_PER_GROUP = 10;
const LIKELY_VALUES = 20;
/** An import makes a type likely, even if no peer uses it. */
const IMPORTED = 0.3;

export interface Members {
  ownTypeAndBases: ScoreMap;
  inherited: ScoreMap;
  ofUsedTypes: ScoreMap;
  /** The types of the fields of all those. */
  fieldTypes: ScoreMap;
  ofFieldTypes: ScoreMap;
  ofLikelyTypes: ScoreMap;
  /** Of the types that likely functions and constants deal in. */
  ofResults: ScoreMap;
}

/** The objects of `usedByPeers`, and the site's imports, must be in the cache. */
export async function reachMembers(
  { ownType, used, imported }: Site,
  usedByPeers: ScoreMap,
  cache: CandidateCache,
): Promise<Members> {
  const types = (scores: ScoreMap): ScoreMap => only(scores, (id) => isType(cache.get(id)));
  const bestTypes = (scores: ScoreMap): ScoreMap => topScores(types(scores), TYPES_PER_GROUP);
  const [ownTypeAndBases, usedTypes] = (await withBases([ownType, types(used)], cache)) as [ScoreMap, ScoreMap];
  const importedTypes = mapScores(types(imported), (_, id) => IMPORTED + (usedByPeers.get(id) ?? 0));
  const likelyTypes = highest([...bestTypes(usedByPeers), ...bestTypes(importedTypes)]);
  const members = await membersOf(keysOf(ownTypeAndBases, usedTypes, likelyTypes), cache);

  const near = await cache.load(keysOf(members.max(ownTypeAndBases), members.max(usedTypes)));
  const fields = ones(near.flatMap(({ kind, id }) => (kind === "field" ? id : [])).slice(0, MOST_FIELDS));
  const usedValues = only(usedByPeers, (id) => !isType(cache.get(id)));
  const values = topScores(usedValues, LIKELY_VALUES);
  const uses = await cache.walk("out", keysOf(fields, values), USES, MOST_EDGES);
  await cache.load(keysOf(uses.max(fields), uses.max(values)));
  const fieldTypes = uses.sum(fields);
  const [heldTypes, resultTypes] = [bestTypes(fieldTypes), bestTypes(uses.max(values))];
  const next = await membersOf(keysOf(heldTypes, resultTypes), cache);
  return {
    ownTypeAndBases,
    inherited: members.max(only(ownTypeAndBases, (id) => !ownType.has(id))),
    ofUsedTypes: members.max(usedTypes),
    fieldTypes,
    ofFieldTypes: next.max(ones(heldTypes.keys())),
    ofLikelyTypes: members.max(likelyTypes),
    ofResults: next.max(resultTypes),
  };
}

/** Adds to each set of types their bases, and theirs, one walk for each level. */
async function withBases(groups: ScoreMap[], cache: CandidateCache): Promise<ScoreMap[]> {
  let [grown, frontier] = [groups, keysOf(...groups)];
  for (let depth = 0; depth < INHERITANCE_DEPTH; depth++) {
    const bases = await cache.walk("out", frontier, ["extends", "implements"], MOST_EDGES);
    grown = grown.map((group) => highest([...group, ...bases.max(group)]));
    frontier = frontier.flatMap((id) => bases.from(id));
  }
  return grown;
}

/** A type whose region spans files does not contain its methods in the others, but each of them names it. */
async function membersOf(ids: string[], cache: CandidateCache): Promise<Links> {
  const { snapshot } = cache;
  const shared = (await cache.load(ids)).filter(hasSharedRegion).map(({ id }) => id);
  const contained = await snapshot.neighbours(ids, { direction: "out", kinds: ["contains"], limit: MOST_MEMBERS });
  const walk = { direction: "in", kinds: ["references"], limit: 2 * MOST_MEMBERS } as const;
  const naming = shared.length > 0 ? await snapshot.neighbours(shared, walk) : [];
  const apart = naming.filter(({ from, to }) => from.includes(`#${cache.get(to).name}.`));
  return new Links([...contained, ...apart.map((edge) => ({ ...edge, from: edge.to, to: edge.from }))], "out");
}
