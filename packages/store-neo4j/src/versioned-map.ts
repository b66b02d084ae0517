import { inBatches } from "@vital/model";
import type { Parameters } from "./connection.ts";
import { type Generation, listOf, type Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { NEW_NODE, visible } from "./statements.ts";

const ENTRIES_PER_STATEMENT = 2000;

/** A null value removes the entry. `reads` are tags by which it can be found. */
export interface Entry<T> {
  name: string;
  value: T | null;
  reads?: string;
}

/** The property `shelf` holds the name of the map. */
const matchEntry = (name: string): string =>
  `MATCH (entry:VitalEntry {workspace: $workspace, shelf: $shelf}) USING INDEX entry:VitalEntry(workspace, shelf, name, born)
   WHERE entry.name ${name} AND entry.born <= $at AND ${visible("entry")}`;

const WITH_PREFIX = `${matchEntry("STARTS WITH $prefix")} RETURN collect(entry.value)`;
const GET = `UNWIND $keys AS name ${matchEntry("= name")} RETURN collect(entry.value)`;
const PUT = `UNWIND $entries AS put
  CALL (put) {
    ${matchEntry("= put.name")}
    SET entry.retired = $at
    WITH entry WHERE entry.born = $at
    DELETE entry
  }
  WITH collect(put) AS puts
  UNWIND [put IN puts WHERE put.value IS NOT NULL] AS put
  CREATE (:VitalEntry:Versioned {${NEW_NODE}, shelf: $shelf, name: put.name, value: put.value, reads: put.reads})
  RETURN count(*) AS result`;

/** Named JSON values, versioned like the graph: the bookkeeping that nobody would query in Cypher. */
export class VersionedMap<T> {
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  /** The values whose names start with the prefix. */
  withPrefix(generation: Generation, prefix: string): Promise<T[]> {
    return this.#values(generation, WITH_PREFIX, { prefix });
  }

  get(generation: Generation, names: string[]): Promise<T[]> {
    return this.#values(generation, GET, { keys: names.map(toKey) });
  }

  async put({ stage }: Staging, entries: Entry<T>[]): Promise<void> {
    const stored = entries.map(({ name, value, reads }) => ({
      name: toKey(name),
      value: value === null ? null : JSON.stringify(value),
      reads,
    }));
    for (const batch of inBatches(stored, ENTRIES_PER_STATEMENT))
      await stage(PUT, { shelf: this.#name, entries: batch });
  }

  remove(staging: Staging, names: string[]): Promise<void> {
    const entries = names.map((name) => ({ name, value: null }));
    return this.put(staging, entries);
  }

  async #values(generation: Generation, cypher: string, parameters: Parameters): Promise<T[]> {
    const values = await listOf<string>(generation, cypher, { ...parameters, shelf: this.#name });
    return values.map((value) => JSON.parse(value));
  }
}
