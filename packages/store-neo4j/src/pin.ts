import { randomUUID } from "node:crypto";
import { VitalError } from "@vital/model";
import type { Parameters } from "./connection.ts";
import { type Generation, generationOf } from "./generation.ts";
import { readState, type Workspace } from "./workspace.ts";

/** Longer than a writer's lease, because nobody waits for a pin. */
const LEASES_PER_PIN = 8;

const UNTIL = "timestamp() + $lifeMs";
const PLACE = `CREATE (:VitalPin {workspace: $workspace, id: $id, generation: $generation, until: ${UNTIL}})`;
const OWN = "MATCH (pin:VitalPin {workspace: $workspace, id: $id})";

/** Keeps the nodes of a generation from being purged while it is read. */
export class Pin {
  readonly #workspace: Workspace;
  readonly #id = randomUUID();
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Gives the head, with statements that fail rather than answer from a generation that has lost nodes. */
  async acquire(): Promise<Generation> {
    const { name, run, leaseMs } = this.#workspace;
    await this.#run(PLACE, { generation: (await readState(this.#workspace)).head });
    // A writer may have published and purged before it could see the pin. Any later one will see it.
    const { head } = await readState(this.#workspace);
    const beat = (): void => void this.#run(`${OWN} SET pin.until = ${UNTIL}`).catch(() => {});
    this.#heartbeat = setInterval(beat, leaseMs).unref();
    const checked = <Row extends unknown[]>(cypher: string, parameters?: Parameters): Promise<Row[]> =>
      run<Row>(cypher, parameters).finally(() => this.#check(head));
    return generationOf(checked, name, head);
  }

  /** If the server cannot be told, the pin expires by itself. */
  async release(): Promise<void> {
    clearInterval(this.#heartbeat);
    await this.#run(`${OWN} DELETE pin`).catch(() => {});
  }

  async #check(pinned: number): Promise<void> {
    const isPinned = (await this.#run(`${OWN} RETURN true`)).length > 0;
    if (isPinned || (await readState(this.#workspace)).head === pinned) return;
    throw new VitalError("failure", "This read stalled, and the graph was updated meanwhile. Run it again.");
  }

  #run(cypher: string, parameters: Parameters = {}): Promise<unknown[]> {
    const { name, run, leaseMs } = this.#workspace;
    return run(cypher, { ...parameters, workspace: name, id: this.#id, lifeMs: leaseMs * LEASES_PER_PIN });
  }
}
