import { type ExtractedFile, flatMap, type StoredObject, shortName } from "@vital/model";
import { type Connection, list, type Parameter } from "./connection.ts";
import { LISTED } from "./statements.ts";

/** The search index writes a segment for each statement that touches it, so entries wait until there are this many. */
const ENTRIES_A_SEGMENT = 6000;

function toRow(key: number, file: number, position: number, object: StoredObject): Parameter[] {
  const { id, name, kind, region, line, start, end, signature, doc, nameTerms, terms } = object;
  // biome-ignore format: a line for each of the schema's
  return [
    key, file, position, id,
    name, shortName(name), kind, region,
    line, start, end,
    signature[0], signature[1], doc?.[0] ?? null, doc?.[1] ?? null,
    nameTerms, terms,
  ];
}

/** Writes objects and their search entries. An object keeps its key, and so its incoming edges, while its id lasts. */
export class ObjectWriter {
  readonly #sql: Connection;
  readonly #unsearchable = new Set<number>();

  constructor(connection: Connection) {
    this.#sql = connection;
  }

  /** Replaces all the objects of some files with those of others. Both are given by key. */
  replace(earlierFiles: number[], files: Map<number, ExtractedFile>): void {
    const earlier = new Map(
      this.#sql.rows<[string, number]>(`SELECT id, key FROM objects WHERE file IN (${LISTED})`, list(earlierFiles)),
    );
    let [lastKey = 0] = this.#sql.rows<[number]>("SELECT seq FROM sqlite_sequence WHERE name = 'objects'").flat();
    const replaced = [...earlier.values()];
    const rows = flatMap([...files], ([fileKey, { objects }]) =>
      objects.map((object, position) => {
        const key = earlier.get(object.id) ?? ++lastKey;
        earlier.delete(object.id);
        this.#unsearchable.add(key);
        return toRow(key, fileKey, position, object);
      }),
    );
    if (replaced.length > 0) {
      const gone = list([...earlier.values()]);
      for (const end of ["source", "target"]) this.#sql.run(`DELETE FROM edges WHERE ${end} IN (${LISTED})`, gone);
      this.#sql.run(`DELETE FROM unresolved WHERE source IN (${LISTED})`, gone);
      this.#sql.run(`DELETE FROM search WHERE rowid IN (${LISTED})`, list(replaced));
      this.#sql.run(`DELETE FROM objects WHERE key IN (${LISTED})`, list(replaced));
    }
    this.#sql.insert("objects", rows);
    if (this.#unsearchable.size >= ENTRIES_A_SEGMENT) this.makeSearchable();
  }

  makeSearchable(): void {
    const keys = list([...this.#unsearchable]);
    this.#unsearchable.clear();
    this.#sql.run(
      `INSERT INTO search (rowid, name, body) SELECT key, name_terms, terms FROM objects WHERE key IN (${LISTED})`,
      keys,
    );
  }
}
