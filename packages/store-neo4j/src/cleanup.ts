import type { Staging } from "./generation.ts";

const NODES_PER_STATEMENT = 5000;

const stamped = (stamp: "born" | "retired", test: string): string =>
  `MATCH (node:Versioned {workspace: $workspace}) USING INDEX node:Versioned(workspace, ${stamp})
   WHERE node.${stamp} ${test} WITH node LIMIT $limit`;

const DELETE_STAGED = `${stamped("born", "> w.head")} DETACH DELETE node RETURN count(*) AS result`;
const RESTORE = `${stamped("retired", "> w.head")} REMOVE node.retired RETURN count(*) AS result`;
const DELETE_UNPUBLISHED_REPOS = `MATCH (repo:Repo {workspace: $workspace})
  WHERE repo.name IS NOT NULL AND repo.source IS NULL
  DETACH DELETE repo RETURN count(*) AS result`;

const DELETE_EXPIRED_PINS = `MATCH (pin:VitalPin {workspace: $workspace}) WHERE pin.until < timestamp()
  DELETE pin RETURN count(*) AS result`;
const OLDEST_READ = `OPTIONAL MATCH (pin:VitalPin {workspace: $workspace})
  RETURN min(coalesce(pin.generation, w.head)) AS result`;
const PURGE = `${stamped("retired", "<= $oldest")} DETACH DELETE node RETURN count(*) AS result`;

async function repeatUntilDone({ stage }: Staging, cypher: string, parameters = {}): Promise<void> {
  let count = NODES_PER_STATEMENT;
  while (count === NODES_PER_STATEMENT) count = await stage(cypher, { ...parameters, limit: NODES_PER_STATEMENT });
}

/** Undoes whatever was staged and never published, by this writer or by one that died. */
export async function undoUnpublished(staging: Staging): Promise<void> {
  await repeatUntilDone(staging, DELETE_STAGED);
  await repeatUntilDone(staging, RESTORE);
  await staging.stage(DELETE_UNPUBLISHED_REPOS);
}

/** Removes the nodes that neither the head nor a pinned generation has, so that users can query the graph simply. */
export async function purgeDeleted(staging: Staging): Promise<void> {
  await staging.stage(DELETE_EXPIRED_PINS);
  await repeatUntilDone(staging, PURGE, { oldest: await staging.stage(OLDEST_READ) });
}
