import {
  distinct,
  type Edge,
  type EdgeKind,
  type GraphObject,
  isCallable,
  isType,
  lineOwners,
  outermostFirst,
  type Snapshot,
  shortName,
} from "@vital/model";
import { evenly, normalised, passAlong, strongest, type Tally, USES } from "./tally.ts";

const MOST_NEIGHBOURS = 120;
const MOST_NAMESAKES = 30;
const MOST_CALLERS = 12;
const MOST_EDGES = 150;
const MOST_TYPES = 30;
const INHERITANCE_DEPTH = 4;
/** The distance, in lines, at which a neighbour counts half. */
const HALF_DISTANCE = 30;

export interface Cursor {
  line: number;
  /** The objects of its file. */
  outline: GraphObject[];
}

/** What the graph says about the code around a cursor. */
export interface Surroundings {
  object: GraphObject;
  nearness: Tally;
  /** What the cursor's object uses already. */
  used: Tally;
  callers: Tally;
  overridden: Tally;
  imported: Tally;
  usedByNeighbours: Tally;
  usedByNamesakes: Tally;
  usedByCallers: Tally;
  ownMembers: Tally;
  inheritedMembers: Tally;
  membersOfUsedTypes: Tally;
  membersOfNearbyTypes: Tally;
}

export const objectAt = ({ outline, line }: Cursor): GraphObject | undefined => lineOwners(outline)[line];

export async function surroundingsOf(cursor: Cursor, object: GraphObject, snapshot: Snapshot): Promise<Surroundings> {
  const { outline, line } = cursor;
  const walk = (ids: Iterable<string>, kinds: readonly EdgeKind[]): Promise<Edge[]> =>
    snapshot.neighbours(distinct(ids), { direction: "out", kinds, limit: MOST_EDGES });
  const here = evenly([object.id]);
  const type = outermostFirst(outline.filter((other) => isType(other) && other.start <= line && line <= other.end)).at(
    -1,
  );
  const nearness = strongest(nearnessOf(cursor, object), MOST_NEIGHBOURS);
  const modules = outline.filter(({ kind }) => kind === "module").map(({ id }) => id);

  const name = shortName(object.name);
  const sameName = isCallable(object) ? (await snapshot.named([name], { limit: MOST_NAMESAKES })).get(name) : [];
  const namesakes = evenly((sameName ?? []).filter((id) => id !== object.id));
  const calls = await snapshot.neighbours([object.id], { direction: "in", kinds: USES, limit: MOST_CALLERS });
  const callers = evenly(calls.map(({ from }) => from).filter((id) => id !== object.id));
  const uses = await walk([object.id, ...nearness.keys(), ...namesakes.keys(), ...callers.keys()], USES);
  const links = await walk([object.id, ...modules], ["imports", "overrides"]);

  const used = passAlong(here, uses);
  const usedByNeighbours = passAlong(nearness, uses);
  const imported = passAlong(
    evenly([object.id, ...modules]),
    links.filter(({ kind }) => kind === "imports"),
  );
  const own = evenly(type ? [type.id] : []);
  const nearbyTypes = strongest(usedByNeighbours, MOST_TYPES);
  const [ancestors, usedTypes] = await withAncestors([own, used], (ids) => walk(ids, ["extends", "implements"]));
  const members = await walk(
    [...(ancestors?.keys() ?? []), ...(usedTypes?.keys() ?? []), ...nearbyTypes.keys()],
    ["contains"],
  );
  if (type) ancestors?.delete(type.id);

  return {
    object,
    nearness,
    used,
    callers,
    overridden: passAlong(
      here,
      links.filter(({ kind }) => kind === "overrides"),
    ),
    imported,
    usedByNeighbours,
    usedByNamesakes: passAlong(normalised(namesakes), uses),
    usedByCallers: passAlong(normalised(callers), uses),
    ownMembers: passAlong(own, members),
    inheritedMembers: passAlong(ancestors ?? new Map(), members),
    membersOfUsedTypes: passAlong(usedTypes ?? new Map(), members),
    membersOfNearbyTypes: passAlong(nearbyTypes, members),
  };
}

function nearnessOf({ outline, line }: Cursor, object: GraphObject): Tally {
  const others = outline.filter((other) => other !== object && other.kind !== "module");
  const distance = ({ start, end }: GraphObject): number => Math.max(0, start - line, line - end);
  return new Map(others.map((other) => [other.id, 1 / (1 + distance(other) / HALF_DISTANCE)]));
}

/** Adds to each set of types their bases, and theirs, one walk for each level. */
async function withAncestors(groups: Tally[], basesOf: (ids: string[]) => Promise<Edge[]>): Promise<Tally[]> {
  const grown = groups.map((group) => new Map(group));
  let frontier = grown.flatMap((group) => [...group.keys()]);
  for (let depth = 0; depth < INHERITANCE_DEPTH && frontier.length > 0; depth++) {
    const edges = await basesOf(frontier);
    for (const group of grown) for (const { from, to } of edges) if (group.has(from)) group.set(to, 1);
    frontier = edges.map(({ to }) => to);
  }
  return grown;
}
