import { type ExtractedFile, type StoredObject, shortName } from "@vital/model";
import { type Connection, list, type Parameter } from "./connection.ts";
import { FILE_KEYS, LISTED } from "./statements.ts";

function toRow(object: StoredObject): Parameter[] {
  const { id, name, kind, region, line, start, end, signature, doc, nameTerms, terms } = object;
  return [
    id,
    name,
    shortName(name),
    kind,
    region,
    line,
    start,
    end,
    ...signature,
    ...(doc ?? [null, null]),
    nameTerms,
    terms,
  ];
}

/** Writes objects and their search entries. An object keeps its key, and so its incoming edges, while its id lasts. */
export class ObjectWriter {
  readonly #sql: Connection;
  readonly #unsearchable = new Set<number>();

  constructor(connection: Connection) {
    this.#sql = connection;
  }

  /** Replaces all the objects of these paths with those of the files, which are given by key. */
  replace(repo: string, paths: string[], files: Map<number, ExtractedFile>): void {
    const earlier = new Map(
      this.#sql.rows<[string, number]>(`SELECT id, key FROM objects WHERE file IN (${FILE_KEYS})`, repo, list(paths)),
    );
    let [lastKey = 0] = this.#sql.rows<[number]>("SELECT seq FROM sqlite_sequence WHERE name = 'objects'").flat();
    const replaced = [...earlier.values()];
    const rows = [...files].flatMap(([fileKey, { objects }]) =>
      objects.map((object, position) => {
        const key = earlier.get(object.id) ?? ++lastKey;
        earlier.delete(object.id);
        this.#unsearchable.add(key);
        return [key, fileKey, position, ...toRow(object)];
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
  }

  /** Left until last, because the search index writes a segment for each statement that touches it. */
  finish(): void {
    const keys = list([...this.#unsearchable]);
    this.#sql.run(
      `INSERT INTO search (rowid, name, body) SELECT key, name_terms, terms FROM objects WHERE key IN (${LISTED})`,
      keys,
    );
  }
}
