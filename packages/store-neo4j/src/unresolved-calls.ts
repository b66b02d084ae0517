// A call whose target is unknown is a node, so that an index can find it by name. Its edge leads to its caller, and so
// is copied like any other when the caller is replaced.
import { inBatches, NO_LIMIT, type UnresolvedCall } from "@vital/model";
import { type Generation, listOf, type Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { GIVEN_OBJECTS, inScope, matchObject, NEW_NODE, visible, wholeId } from "./statements.ts";

const CALLS_PER_STATEMENT = 5000;

const AS_CALL = `{from: ${wholeId("object")}, name: coalesce(call.wholeName, call.name), lines: call.lines}`;

const BY_CALLER = `${GIVEN_OBJECTS}
  UNWIND COLLECT {
    MATCH (object)<-[:MADE_BY]-(call) WHERE ${visible("call")}
    RETURN ${AS_CALL} LIMIT $limit
  } AS found
  RETURN collect(found)`;

const BY_NAME = `UNWIND $keys AS key
  UNWIND COLLECT {
    MATCH (call:UnresolvedCall {workspace: $workspace, name: key}) USING INDEX call:UnresolvedCall(workspace, name)
    WHERE ${visible("call")}
    MATCH (call)-[:MADE_BY]->(object) WHERE ${visible("object")} AND ${inScope("object")}
    RETURN ${AS_CALL} LIMIT $limit
  } AS found
  RETURN collect(found)`;

const CREATE = `UNWIND $calls AS put
  ${matchObject("caller", "put[0]")}
  CREATE (:UnresolvedCall:Versioned {${NEW_NODE}, name: put[1], wholeName: put[2], lines: put[3]})-[:MADE_BY]->(caller)
  RETURN count(*) AS result`;

const MARK_DELETED = `UNWIND $calls AS gone
  ${matchObject("caller", "gone[0]")}
  WITH caller, gone[1] AS name
  MATCH (caller)<-[:MADE_BY]-(call) WHERE call.name = name AND call.retired IS NULL
  SET call.retired = $at
  RETURN count(*) AS result`;

const toValues = ({ from, name, lines }: UnresolvedCall): unknown[] => {
  const key = toKey(name);
  return [toKey(from), key, key === name ? null : name, lines];
};

export const unresolvedFrom = (generation: Generation, ids: string[], limit: number): Promise<UnresolvedCall[]> =>
  listOf(generation, BY_CALLER, { keys: ids.map(toKey), limit });

export const unresolvedNamed = (generation: Generation, names: string[], limit: number): Promise<UnresolvedCall[]> =>
  listOf(generation, BY_NAME, { keys: names.map(toKey), limit });

async function stageAll({ stage }: Staging, cypher: string, calls: UnresolvedCall[]): Promise<void> {
  for (const batch of inBatches(calls, CALLS_PER_STATEMENT)) await stage(cypher, { calls: batch.map(toValues) });
}

export const createUnresolved = (staging: Staging, calls: UnresolvedCall[]): Promise<void> =>
  stageAll(staging, CREATE, calls);

/** Makes these the unresolved calls of the objects. Only those that differ are touched. */
export async function replaceUnresolved(staging: Staging, ids: string[], calls: UnresolvedCall[]): Promise<void> {
  const before = await unresolvedFrom(staging, ids, NO_LIMIT);
  await stageAll(staging, MARK_DELETED, without(before, calls));
  await createUnresolved(staging, without(calls, before));
}

function without(calls: UnresolvedCall[], others: UnresolvedCall[]): UnresolvedCall[] {
  const serialised = ({ from, name, lines }: UnresolvedCall): string => JSON.stringify([from, name, lines]);
  const unwanted = new Set(others.map(serialised));
  return calls.filter((call) => !unwanted.has(serialised(call)));
}
