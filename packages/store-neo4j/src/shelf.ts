import { inBatches } from "@vital/model";
import type { Parameters } from "./connection.ts";
import type { Generation, Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { BORN, visible } from "./statements.ts";

const ENTRIES_A_STATEMENT = 2000;

/** A null value takes the entry away. `reads` are tags by which it can be found. */
export interface Entry<T> {
  name: string;
  value: T | null;
  reads?: string;
}

const matchEntry = (name: string): string =>
  `MATCH (entry:VitalEntry {workspace: $workspace, shelf: $shelf}) USING INDEX entry:VitalEntry(workspace, shelf, name, born)
   WHERE entry.name ${name} AND entry.born <= $at AND ${visible("entry")}`;

const UNDER = `${matchEntry("STARTS WITH $prefix")} RETURN collect(entry.value)`;
const NAMED = `UNWIND $names AS name ${matchEntry("= name")} RETURN collect(entry.value)`;
const PUT = `UNWIND $entries AS put
  CALL (put) {
    ${matchEntry("= put.name")}
    SET entry.retired = $at
    WITH entry WHERE entry.born = $at
    DELETE entry
  }
  WITH collect(put) AS puts
  UNWIND [put IN puts WHERE put.value IS NOT NULL] AS put
  CREATE (:VitalEntry:Versioned {${BORN}, shelf: $shelf, name: put.name, value: put.value, reads: put.reads})
  RETURN count(*) AS result`;

/** Named JSON values, versioned like the graph: the bookkeeping that nobody would query in Cypher. */
export class Shelf<T> {
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  /** The values whose names start with the prefix. */
  under(generation: Generation, prefix: string): Promise<T[]> {
    return this.#values(generation, UNDER, { prefix });
  }

  async named(generation: Generation, names: string[]): Promise<T[]> {
    return names.length > 0 ? this.#values(generation, NAMED, { names: names.map(toKey) }) : [];
  }

  async put({ stage }: Staging, entries: Entry<T>[]): Promise<void> {
    const stored = entries.map(({ name, value, reads }) => ({
      name: toKey(name),
      value: value === null ? null : JSON.stringify(value),
      reads,
    }));
    for (const batch of inBatches(stored, ENTRIES_A_STATEMENT)) await stage(PUT, { shelf: this.#name, entries: batch });
  }

  remove(staging: Staging, names: string[]): Promise<void> {
    return this.put(
      staging,
      names.map((name) => ({ name, value: null })),
    );
  }

  async #values({ run }: Generation, cypher: string, parameters: Parameters): Promise<T[]> {
    const [[values = []] = []] = await run<[string[]]>(cypher, { ...parameters, shelf: this.#name });
    return values.map((value) => JSON.parse(value));
  }
}
