import { setTimeout as sleep } from "node:timers/promises";
import { auth, type Driver, driver, int } from "neo4j-driver";
import { isOutdated, withRemedy } from "./errors.ts";

/** Under ten seconds, so that a server that is down is reported soon. Acquiring includes connecting. */
const CONNECT_TIMEOUT_MS = 5000;
const ACQUIRE_TIMEOUT_MS = 8000;
/** Ends the statement of a client that froze in the middle of it, and so frees its locks. */
const STATEMENT_TIMEOUT_MS = 300_000;
const ALL_ROWS = -1;
const OUTDATED = { tries: 5, waitMs: 20 };

export interface Server {
  /** With no credentials, so that it can be shown. */
  url: string;
  username: string;
  password: string | undefined;
  /** The user's home database, if absent. */
  database: string | undefined;
}

export type Parameters = Record<string, unknown>;

/** Something that runs a statement, and gives its rows as arrays. */
export type Run = <Row extends unknown[]>(cypher: string, parameters?: Parameters) => Promise<Row[]>;

/** The driver would send each number as a float, and all of ours are whole. */
function withIntegers(value: unknown): unknown {
  if (typeof value === "number") return int(value);
  if (Array.isArray(value)) return value.map(withIntegers);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withIntegers(field)]));
}

/** The only file that knows the driver. Each statement is a transaction of its own. */
export class Connection {
  readonly #server: Server;
  readonly #driver: Driver;

  constructor(server: Server) {
    const { url, username, password } = server;
    this.#server = server;
    this.#driver = driver(url, password ? auth.basic(username, password) : undefined, {
      connectionTimeout: CONNECT_TIMEOUT_MS,
      connectionAcquisitionTimeout: ACQUIRE_TIMEOUT_MS,
      fetchSize: ALL_ROWS,
      disableLosslessIntegers: true,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: "OFF" },
    });
  }

  /** Only a statement that is known to have been rolled back is tried again. After a lost connection, it may have committed. */
  async run<Row extends unknown[]>(cypher: string, parameters: Parameters = {}): Promise<Row[]> {
    for (let tries = 1; ; await sleep(OUTDATED.waitMs * tries++)) {
      // Reads too go to a cluster's leader: a follower may lack the generation that a read began with.
      const session = this.#driver.session({ database: this.#server.database, defaultAccessMode: "WRITE" });
      try {
        const { records } = await session.run(cypher, withIntegers(parameters), { timeout: STATEMENT_TIMEOUT_MS });
        return records.map((record) => [...record.values()] as Row);
      } catch (error) {
        if (!isOutdated(error) || tries === OUTDATED.tries) throw withRemedy(error, this.#server.url);
      } finally {
        await session.close();
      }
    }
  }

  close(): Promise<void> {
    return this.#driver.close();
  }
}
