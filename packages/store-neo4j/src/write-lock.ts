import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, type RepoSummary, VitalError, WRITE_WAIT_MS } from "@vital/model";
import type { Parameters } from "./connection.ts";
import { generationOf, type Staging } from "./generation.ts";
import { FORMAT_VERSION } from "./schema.ts";
import { readState, type Workspace } from "./workspace.ts";

const RETRY_MS = 200;
const HEARTBEATS_PER_LEASE = 4;

/** Neo4j has no statement that only locks. What is read after this write cannot change until the commit. */
const LOCK_NODE = "SET w.locked = true REMOVE w.locked WITH w";
/** Not `timestamp()`, which stands still during a statement. */
const NOW = "datetime.realtime().epochMillis";
const EXTEND = `w.leaseUntil = ${NOW} + $leaseMs`;

/** The lease is read again: one that seemed over may have been extended by the long statement that held the lock. */
const TAKE = `MERGE (w:VitalWorkspace {name: $workspace}) ON CREATE SET w.format = $format, w.head = 0, w.epoch = 0
  ${LOCK_NODE} WHERE w.epoch = $epoch AND ($hasDied OR coalesce(w.leaseUntil, 0) <= ${NOW})
  SET w.epoch = $epoch + 1, w.writer = $writer, ${EXTEND}
  RETURN w.head`;

const OWN = `MATCH (w:VitalWorkspace {name: $workspace}) ${LOCK_NODE} WHERE w.epoch = $epoch AND w.writer IS NOT NULL`;

const fenced = (cypher: string): string => `${OWN} CALL (w) { ${cypher} } SET ${EXTEND} RETURN result`;

const PUBLISH = `SET w.head = $at
  WITH $repos AS changes
  UNWIND changes AS change
  MERGE (repo:Repo {workspace: $workspace, name: change.name})
  SET repo += coalesce(change.summary, {})
  WITH repo WHERE change.summary IS NULL
  DETACH DELETE repo
  RETURN count(*) AS result`;

/** A wrong guess harms no data, since the epoch keeps writers apart, and not the lease. */
function hasDied(writer: string): boolean {
  const [, pid, host] = /^(\d+)@(.*)$/.exec(writer) ?? [];
  try {
    if (host === hostname()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/**
 * The right to write to a workspace. Each statement checks that the epoch is still this writer's. So a
 * writer that stalled past its lease cannot write when it wakes.
 */
export class WriteLock {
  readonly staging: Staging;
  readonly #workspace: Workspace;
  readonly #epoch: number;
  readonly #heartbeat: NodeJS.Timeout;

  /** Undefined if another process holds it. */
  static async takeIfFree(workspace: Workspace): Promise<WriteLock | undefined> {
    const { name, run, leaseMs } = workspace;
    const { epoch, writer } = await readState(workspace);
    if (writer && !hasDied(writer)) return undefined;
    const holder = { epoch, leaseMs, writer: `${process.pid}@${hostname()}`, format: FORMAT_VERSION };
    const [taken] = await run<[head: number]>(TAKE, { workspace: name, hasDied: writer !== null, ...holder });
    return taken && new WriteLock(workspace, epoch + 1, taken[0] + 1);
  }

  static async take(workspace: Workspace, waitMs = WRITE_WAIT_MS): Promise<WriteLock> {
    for (const deadline = Date.now() + waitMs; Date.now() < deadline; await sleep(RETRY_MS)) {
      const lock = await WriteLock.takeIfFree(workspace);
      if (lock) return lock;
    }
    throw new VitalError(
      "failure",
      `Another process is writing to the workspace "${workspace.name}": try again when that has finished.`,
    );
  }

  private constructor(workspace: Workspace, epoch: number, at: number) {
    this.#workspace = workspace;
    this.#epoch = epoch;
    this.staging = {
      ...generationOf(workspace.run, workspace.name, at),
      stage: (cypher, parameters) => this.#stage(cypher, parameters),
    };
    // A failed heartbeat is ignored, since the next statement reports the same error.
    const beat = (): void => void this.check().catch(() => {});
    this.#heartbeat = setInterval(beat, workspace.leaseMs / HEARTBEATS_PER_LEASE).unref();
  }

  /** Throws if another writer has taken the lock. */
  async check(): Promise<void> {
    await this.#stage("RETURN true AS result");
  }

  /** The one small transaction after which readers see the new generation. */
  async publish(repoChanges: Map<string, RepoSummary | null>): Promise<void> {
    const repos = [...repoChanges].map(([name, summary]) => ({ name, summary }));
    await this.#stage(PUBLISH, { repos });
  }

  /** If the server cannot be told, the lease runs out by itself. */
  async release(): Promise<void> {
    clearInterval(this.#heartbeat);
    await this.staging.run(`${OWN} REMOVE w.writer, w.leaseUntil`, { epoch: this.#epoch }).catch(() => {});
  }

  async #stage<Result>(cypher: string, parameters: Parameters = {}): Promise<Result> {
    const { name, leaseMs } = this.#workspace;
    const [row] = await this.staging.run<[Result]>(fenced(cypher), { ...parameters, epoch: this.#epoch, leaseMs });
    if (row) return row[0];
    throw new VitalError(
      "failure",
      `This write stalled, and another took over the workspace "${name}". None of it was published: run it again.`,
    );
  }
}
