// A published node never changes, and never gains an edge to another published node. So an object whose lines or
// edges change is marked as deleted, and a new node with the same id gets copies of its incoming edges.
import type { Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { GIVEN_OBJECTS, matchObject } from "./statements.ts";

export interface DeletedObject {
  /** Neo4j's own id of the node. */
  element: string;
  key: string;
}

const COPY = `${GIVEN_OBJECTS}
  CREATE (replacement:Object:Versioned)
  SET replacement = properties(object), replacement.born = $at
  SET object.retired = $at
  RETURN collect({element: elementId(object), key: key}) AS result`;

const COPY_INCOMING_EDGES = `UNWIND $deleted AS deleted
  MATCH (old) WHERE elementId(old) = deleted.element
  WITH old, deleted.key AS key
  ${matchObject("replacement", "key")}
  WITH old, replacement
  MATCH (source)-[edge]->(old) WHERE source.retired IS NULL
  CREATE (source)-[:$(type(edge)) {guessed: edge.guessed, lines: edge.lines, isSuper: edge.isSuper, writes: edge.writes,
    endpoint: edge.endpoint}]->(replacement)
  RETURN count(*) AS result`;

/** Skips the objects that have no replacement. */
export async function copyIncomingEdges({ stage }: Staging, deleted: DeletedObject[]): Promise<void> {
  if (deleted.length > 0) await stage(COPY_INCOMING_EDGES, { deleted });
}

/** Replaces objects with copies that have no outgoing edges. */
export async function replaceWithCopies(staging: Staging, ids: string[]): Promise<void> {
  if (ids.length > 0)
    await copyIncomingEdges(staging, await staging.stage<DeletedObject[]>(COPY, { keys: ids.map(toKey) }));
}
