import { randomUUID } from "node:crypto";
import { VitalError } from "@vital/model";
import { purgeDeleted } from "./cleanup.ts";
import type { Parameters, Run } from "./connection.ts";
import { type Generation, generationOf } from "./generation.ts";
import { readState, type Workspace } from "./workspace.ts";
import { WriteLock } from "./write-lock.ts";

/** Longer than a writer's lease, because nobody waits for a pin. */
const LEASES_PER_PIN = 8;

const UNTIL = "timestamp() + $lifeMs";
const PLACE = `CREATE (:VitalPin {workspace: $workspace, id: $id, generation: $generation, until: ${UNTIL}})`;
const OWN = "MATCH (pin:VitalPin {workspace: $workspace, id: $id})";

/** Reads the head, and keeps its nodes from being purged meanwhile. A statement fails rather than answer without them. */
export async function withPinnedHead<T>(workspace: Workspace, work: (head: Generation) => Promise<T>): Promise<T> {
  const { name, run, leaseMs } = workspace;
  const pin = { workspace: name, id: randomUUID(), lifeMs: leaseMs * LEASES_PER_PIN };
  await run(PLACE, { ...pin, generation: (await readState(workspace)).head });
  // A writer may have published and purged before it could see the pin. Any later one will see it.
  const { head } = await readState(workspace);

  async function check(): Promise<void> {
    const isPinned = (await run(`${OWN} RETURN true`, pin)).length > 0;
    if (isPinned || (await readState(workspace)).head === head) return;
    throw new VitalError("failure", "This read stalled, and the graph was updated meanwhile. Run it again.");
  }
  const checked: Run = <Row extends unknown[]>(cypher: string, parameters?: Parameters) =>
    run<Row>(cypher, parameters).finally(check);

  const heartbeat = setInterval(() => run(`${OWN} SET pin.until = ${UNTIL}`, pin).catch(() => {}), leaseMs).unref();
  try {
    return await work(generationOf(checked, name, head));
  } finally {
    clearInterval(heartbeat);
    // If the server cannot be told, the pin expires by itself.
    await run(`${OWN} DELETE pin`, pin).catch(() => {});
    await purgeAfter(workspace, head).catch(() => {});
  }
}

/** The last reader of an old generation purges it. If it cannot, the next writer does. */
async function purgeAfter(workspace: Workspace, generation: number): Promise<void> {
  const isOld = (await readState(workspace)).head > generation;
  const lock = isOld ? await WriteLock.takeIfFree(workspace) : undefined;
  if (lock) await purgeDeleted(lock.staging).finally(() => lock.release());
}
