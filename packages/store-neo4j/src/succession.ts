// A published node never changes, and never gains an edge to another published node. So an object whose lines or
// edges change is retired, and a successor with the same id takes over the edges that lead to it.
import type { Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { CHOSEN_OBJECTS, matchObject } from "./statements.ts";

export interface Retired {
  /** Neo4j's own id of the node. */
  element: string;
  key: string;
}

const RENEW = `${CHOSEN_OBJECTS}
  CREATE (successor:Object:Versioned)
  SET successor = properties(object), successor.born = $at
  SET object.retired = $at
  RETURN collect({element: elementId(object), key: key}) AS result`;

const PASS_ON = `UNWIND $retired AS retired
  MATCH (old) WHERE elementId(old) = retired.element
  WITH old, retired.key AS key
  ${matchObject("successor", "key")}
  WITH old, successor
  MATCH (holder)-[edge]->(old) WHERE holder.retired IS NULL
  CREATE (holder)-[:$(type(edge)) {guessed: edge.guessed, lines: edge.lines, isSuper: edge.isSuper}]->(successor)
  RETURN count(*) AS result`;

/** For those of the objects that have a successor. */
export async function passOnEdges({ stage }: Staging, retired: Retired[]): Promise<void> {
  if (retired.length > 0) await stage(PASS_ON, { retired });
}

/** Replaces objects with copies that no edge leaves. */
export async function renew(staging: Staging, ids: string[]): Promise<void> {
  if (ids.length > 0) await passOnEdges(staging, await staging.stage<Retired[]>(RENEW, { keys: ids.map(toKey) }));
}
