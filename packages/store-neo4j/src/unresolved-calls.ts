// A call whose target is unknown is a node, so that an index can find it by name. Its edge leads to its caller, and so
// passes to the caller's successor as any other does.
import { inBatches, NO_LIMIT, type SearchScope, type UnresolvedCall } from "@vital/model";
import type { Generation, Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { BORN, CHOSEN_OBJECTS, matchObject, visible, wholeId } from "./statements.ts";

const CALLS_A_STATEMENT = 5000;
const FIRST_FORMAT_WITH_THEM = 2;

const AS_CALL = `{from: ${wholeId("object")}, name: coalesce(call.wholeName, call.name), lines: call.lines}`;

const BY_CALLER = `${CHOSEN_OBJECTS}
  UNWIND COLLECT {
    MATCH (object)<-[:MADE_BY]-(call) WHERE ${visible("call")}
    RETURN ${AS_CALL} LIMIT $limit
  } AS found
  RETURN collect(found)`;

const BY_NAME = `UNWIND $keys AS key
  UNWIND COLLECT {
    MATCH (call:UnresolvedCall {workspace: $workspace, name: key}) USING INDEX call:UnresolvedCall(workspace, name)
    WHERE ${visible("call")}
    MATCH (call)-[:MADE_BY]->(object) WHERE ${visible("object")} AND ($repos IS NULL OR object.repo IN $repos)
    RETURN ${AS_CALL} LIMIT $limit
  } AS found
  RETURN collect(found)`;

const CREATE = `UNWIND $calls AS put
  ${matchObject("caller", "put[0]")}
  CREATE (:UnresolvedCall:Versioned {${BORN}, name: put[1], wholeName: put[2], lines: put[3]})-[:MADE_BY]->(caller)
  RETURN count(*) AS result`;

const RETIRE = `UNWIND $calls AS gone
  ${matchObject("caller", "gone[0]")}
  WITH caller, gone[1] AS name
  MATCH (caller)<-[:MADE_BY]-(call) WHERE call.name = name AND call.retired IS NULL
  SET call.retired = $at
  RETURN count(*) AS result`;

const toValues = ({ from, name, lines }: UnresolvedCall): unknown[] => {
  const key = toKey(name);
  return [toKey(from), key, key === name ? null : name, lines];
};

export async function unresolvedFrom({ run }: Generation, ids: string[], limit: number): Promise<UnresolvedCall[]> {
  if (ids.length === 0) return [];
  const [[calls = []] = []] = await run<[UnresolvedCall[]]>(BY_CALLER, { keys: ids.map(toKey), limit });
  return calls;
}

export async function unresolvedNamed(
  { run, at, format }: Generation,
  names: string[],
  { repos, limit }: SearchScope,
): Promise<UnresolvedCall[]> {
  // Before a write in a format that has them, there may be no index to ask.
  if (at === 0 || format < FIRST_FORMAT_WITH_THEM || names.length === 0) return [];
  const parameters = { keys: names.map(toKey), repos: repos ?? null, limit };
  const [[calls = []] = []] = await run<[UnresolvedCall[]]>(BY_NAME, parameters);
  return calls;
}

async function stageAll({ stage }: Staging, cypher: string, calls: UnresolvedCall[]): Promise<void> {
  for (const batch of inBatches(calls, CALLS_A_STATEMENT)) await stage(cypher, { calls: batch.map(toValues) });
}

export const createUnresolved = (staging: Staging, calls: UnresolvedCall[]): Promise<void> =>
  stageAll(staging, CREATE, calls);

/** Makes these the unresolved calls of the objects. Only those that differ are touched. */
export async function replaceUnresolved(staging: Staging, ids: string[], calls: UnresolvedCall[]): Promise<void> {
  const before = await unresolvedFrom(staging, ids, NO_LIMIT);
  await stageAll(staging, RETIRE, without(before, calls));
  await createUnresolved(staging, without(calls, before));
}

function without(calls: UnresolvedCall[], others: UnresolvedCall[]): UnresolvedCall[] {
  const spelled = ({ from, name, lines }: UnresolvedCall): string => JSON.stringify([from, name, lines]);
  const unwanted = new Set(others.map(spelled));
  return calls.filter((call) => !unwanted.has(spelled(call)));
}
