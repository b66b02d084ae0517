// The members that code at the cursor could reach, through the types within its grasp.
import { hasSharedRegion, isType } from "@vital/model";
import { Links, USES } from "../links.ts";
import type { Pool } from "../pool.ts";
import { highest, keysOf, only, reweighed, strongest, type Tally } from "../tally.ts";
import type { Site } from "./site.ts";

const INHERITANCE_DEPTH = 3;
const MOST_MEMBERS = 200;
const MOST_FIELDS = 60;
const MOST_EDGES = 20;
const TYPES_A_GROUP = 10;
const LIKELY_VALUES = 20;
/** An import makes a type likely, even if no peer uses it. */
const IMPORTED = 0.3;

export interface Members {
  ownLineage: Tally;
  inherited: Tally;
  ofUsedTypes: Tally;
  /** The types of the fields of all those. */
  fieldTypes: Tally;
  ofFieldTypes: Tally;
  ofLikelyTypes: Tally;
  /** Of the types that likely functions and constants deal in. */
  ofResults: Tally;
}

/** The objects of `usedByPeers`, and the site's imports, must be in the pool. */
export async function reachMembers(
  { ownType, used, imported }: Site,
  usedByPeers: Tally,
  pool: Pool,
): Promise<Members> {
  const types = (tally: Tally): Tally => only(tally, (id) => isType(pool.get(id)));
  const [ownLineage, usedTypes] = (await withBases([ownType, types(used)], pool)) as [Tally, Tally];
  const importedTypes = reweighed(types(imported), (_, id) => IMPORTED + (usedByPeers.get(id) ?? 0));
  const likelyTypes = highest([
    ...strongest(types(usedByPeers), TYPES_A_GROUP),
    ...strongest(importedTypes, TYPES_A_GROUP),
  ]);
  const members = await membersOf(keysOf(ownLineage, usedTypes, likelyTypes), pool);

  const near = await pool.load(keysOf(members.max(ownLineage), members.max(usedTypes)));
  const fields = highest(
    near
      .filter(({ kind }) => kind === "field")
      .slice(0, MOST_FIELDS)
      .map(({ id }) => [id, 1]),
  );
  const values = strongest(
    only(usedByPeers, (id) => !isType(pool.get(id))),
    LIKELY_VALUES,
  );
  const uses = await pool.walk("out", keysOf(fields, values), USES, MOST_EDGES);
  await pool.load(keysOf(uses.max(fields), uses.max(values)));
  const fieldTypes = uses.sum(fields);
  const nextTypes = [fieldTypes, uses.max(values)].map((tally) => strongest(types(tally), TYPES_A_GROUP)) as [
    Tally,
    Tally,
  ];
  const next = await membersOf(keysOf(...nextTypes), pool);
  return {
    ownLineage,
    inherited: members.max(only(ownLineage, (id) => !ownType.has(id))),
    ofUsedTypes: members.max(usedTypes),
    fieldTypes,
    ofFieldTypes: next.max(reweighed(nextTypes[0], () => 1)),
    ofLikelyTypes: members.max(likelyTypes),
    ofResults: next.max(nextTypes[1]),
  };
}

/** Adds to each set of types their bases, and theirs, one walk for each level. */
async function withBases(groups: Tally[], pool: Pool): Promise<Tally[]> {
  let [grown, frontier] = [groups, keysOf(...groups)];
  for (let depth = 0; depth < INHERITANCE_DEPTH; depth++) {
    const bases = await pool.walk("out", frontier, ["extends", "implements"], MOST_EDGES);
    grown = grown.map((group) => highest([...group, ...bases.max(group)]));
    frontier = frontier.flatMap((id) => bases.from(id));
  }
  return grown;
}

/** A type whose region spans files does not contain its methods in the others, but each of them names it. */
async function membersOf(ids: string[], pool: Pool): Promise<Links> {
  const { snapshot } = pool;
  const shared = (await pool.load(ids)).filter(hasSharedRegion);
  const contained = await snapshot.neighbours(ids, { direction: "out", kinds: ["contains"], limit: MOST_MEMBERS });
  const walk = { direction: "in", kinds: ["references"], limit: 2 * MOST_MEMBERS } as const;
  const naming =
    shared.length > 0
      ? await snapshot.neighbours(
          shared.map(({ id }) => id),
          walk,
        )
      : [];
  const apart = naming.filter(({ from, to }) => from.includes(`#${pool.get(to).name}.`));
  return new Links([...contained, ...apart.map((edge) => ({ ...edge, from: edge.to, to: edge.from }))], "out");
}
