// The code at a cursor, and what it is directly tied to.
import { type GraphObject, isType } from "@vital/model";
import { lineOwners, outermostFirst } from "@vital/text";
import type { CandidateCache } from "../candidate-cache.ts";
import { type Links, USES } from "../links.ts";
import { keysOf, ones, type ScoreMap } from "../score-map.ts";

const MOST_EDGES = 200;
const MOST_USERS = 40;
const MOST_CALLERS = 12;
const MOST_NEIGHBOURS = 120;

export interface Cursor {
  line: number;
  /** The objects of its file. */
  outline: GraphObject[];
}

export interface Site {
  object: GraphObject;
  outline: GraphObject[];
  /** The type that it is a member of, if any. */
  ownType: ScoreMap;
  /** How many declarations away each of the nearest is. Those above the cursor count below zero. */
  offsets: Map<string, number>;
  /** What it uses already. */
  used: ScoreMap;
  imported: ScoreMap;
  overridden: ScoreMap;
  callers: ScoreMap;
  /** The edges that lead to all of these. */
  inward: Links;
}

export const objectAt = ({ outline, line }: Cursor): GraphObject | undefined => lineOwners(outline)[line];

export async function siteOf({ outline, line }: Cursor, object: GraphObject, cache: CandidateCache): Promise<Site> {
  const here = ones([object.id]);
  const importers = ones([object.id, ...outline.filter(({ kind }) => kind === "module").map(({ id }) => id)]);
  const outward = await cache.walk("out", keysOf(importers), [...USES, "imports", "overrides"], MOST_EDGES);
  const used = outward.of(...USES).max(here);
  const overridden = outward.of("overrides").max(here);
  const inward = await cache.walk("in", keysOf(here, used, overridden), [...USES, "overrides"], MOST_USERS);

  const around = outermostFirst(outline.filter((other) => isType(other) && other.start <= line && line <= other.end));
  // Where a method stands outside its type, it names that type, and shares its region.
  const receivers = (await cache.load(keysOf(used))).filter((other) => isType(other) && other.region === object.region);
  const users = inward.of(...USES).from(object.id);
  const ownType = around.at(-1) ?? receivers[0];
  return {
    object,
    outline,
    ownType: ones(ownType ? [ownType.id] : []),
    offsets: offsetsFrom(line, object, outline),
    used,
    imported: outward.of("imports").max(importers),
    overridden,
    callers: ones(users.slice(0, MOST_CALLERS)),
    inward,
  };
}

/** Declarations are counted rather than lines, so that the size of the body at the cursor tells nothing. */
function offsetsFrom(line: number, object: GraphObject, outline: GraphObject[]): Map<string, number> {
  const others = outline.filter(({ id, kind }) => id !== object.id && kind !== "module" && kind !== "field");
  const above = others.filter((other) => other.line <= line).reverse();
  const below = others.filter((other) => other.line > line);
  const numbered = (side: GraphObject[], sign: number): [string, number][] =>
    side.slice(0, MOST_NEIGHBOURS / 2).map(({ id }, index) => [id, sign * (index + 1)]);
  return new Map([...numbered(above, -1), ...numbered(below, 1)]);
}
