import {
  type Draft,
  EDGE_KINDS,
  type ExtractedFile,
  type FileRef,
  type FileState,
  type FileTraffic,
  type InventoryPart,
  type InventoryParts,
  type OtherStore,
  packLog,
  type RepoRecord,
  type Resolution,
  type SourceFile,
  type StoredLog,
  type TrafficPart,
} from "@vital/model";
import { textsForWriter } from "@vital/text";
import { requestCompaction } from "./compaction.ts";
import { type Connection, list, type Parameter } from "./connection.ts";
import { copyFiles } from "./copy-rows.ts";
import { SqliteLedger } from "./ledger.ts";
import { replaceObjects } from "./object-writer.ts";
import type { AttachedStores } from "./other-stores.ts";
import { readKey } from "./read-keys.ts";
import type { SearchIndex } from "./search-index.ts";
import { FILE_KEYS, fileList, GIVEN_TRAFFIC, IS_OF_REPO, LISTED } from "./statements.ts";

export class SqliteDraft extends SqliteLedger implements Draft {
  readonly #search: SearchIndex;
  readonly #attached: AttachedStores;

  constructor(connection: Connection, search: SearchIndex, attached: AttachedStores) {
    super(connection);
    this.#search = search;
    this.#attached = attached;
  }

  override async files(files: FileRef[]): Promise<SourceFile[]> {
    return textsForWriter(this.storedTexts(files));
  }

  async putRepo({ name, source, commit, remote, prefix, ...details }: RepoRecord): Promise<void> {
    this.sql.run(
      `INSERT OR REPLACE INTO repos
       SELECT ?1, ?2, ?3, ?4, ?5, count(*), total(objects), total(terms), ?6 FROM files WHERE repo = ?1`,
      name,
      source,
      commit,
      remote,
      prefix,
      JSON.stringify(details),
    );
  }

  async removeRepo(name: string): Promise<void> {
    this.sql.run("DELETE FROM repos WHERE name = ?", name);
    this.sql.run(`DELETE FROM successors WHERE ${IS_OF_REPO}`, name);
    this.sql.run("DELETE FROM inventory WHERE repo = ?", name);
    await this.putLog(name, null);
  }

  async putFiles(repo: string, files: ExtractedFile[]): Promise<void> {
    const paths = files.map(({ path }) => path);
    const earlier = this.#fileKeys(repo, paths);
    let [[lastKey = 0] = []] = this.sql.rows<[number]>("SELECT coalesce(max(key), 0) FROM files");
    const byKey = new Map(files.map((file) => [earlier.get(file.path) ?? ++lastKey, file]));
    replaceObjects(this.sql, this.#search, [...earlier.values()], byKey);
    if (earlier.size > 0) this.#deleteFiles([...earlier.values()]);
    const insert = (table: string, toRow: (file: ExtractedFile) => Parameter[]): void => {
      const rows = [...byKey].map(([key, file]) => [key, ...toRow(file)]);
      this.sql.insert(table, rows);
    };
    insert("files", (file) => [repo, ...toFileRow(file)]);
    insert("texts", ({ text }) => [text]);
    insert("facts", ({ surface, references }) => [surface, references]);
  }

  copyFiles(from: string, to: string, states: FileState[]): Promise<void> {
    return copyFiles({ sql: this.sql, schema: "main", from, to }, this.#search, states);
  }

  async attach(store: string): Promise<OtherStore> {
    return this.#attached.open(store);
  }

  async putStates(repo: string, states: FileState[]): Promise<void> {
    this.sql.run(
      // Unless it is materialized, the list is scanned once for each file.
      `WITH s AS MATERIALIZED (
         SELECT f.key, j.value FROM json_each(?2) j CROSS JOIN files f ON f.repo = ?1 AND f.path = j.value ->> 0
       ) UPDATE files SET stamp = s.value ->> 1, dirty = s.value ->> 2 FROM s WHERE files.key = s.key`,
      repo,
      list(states.map(({ path, stamp, dirty }) => [path, stamp, Number(dirty)])),
    );
  }

  async removeFiles(repo: string, paths: string[]): Promise<void> {
    const keys = [...this.#fileKeys(repo, paths).values()];
    replaceObjects(this.sql, this.#search, keys, new Map());
    this.#deleteFiles(keys);
  }

  async putSuccessors(successors: Map<string, string | null>): Promise<void> {
    this.sql.run(`DELETE FROM successors WHERE id IN (${LISTED})`, list([...successors.keys()]));
    const moved = [...successors].filter(([, successor]) => successor !== null);
    this.sql.insert("successors", moved);
  }

  async putResolutions(repo: string, resolutions: Resolution[]): Promise<void> {
    const paths = resolutions.map(({ path }) => path);
    const fileKeys = this.#fileKeys(repo, paths);
    const files = list([...fileKeys.values()]);
    for (const table of ["edges", "unresolved"]) {
      this.sql.run(`DELETE FROM ${table} WHERE source IN (SELECT key FROM objects WHERE file IN (${LISTED}))`, files);
    }
    this.sql.run(`DELETE FROM reads WHERE file IN (${LISTED})`, files);

    const edges = resolutions.flatMap((resolution) => resolution.edges);
    const unresolved = resolutions.flatMap((resolution) => resolution.unresolved);
    const ends = new Set(unresolved.map(({ from }) => from));
    for (const { from, to } of edges) ends.add(from).add(to);
    const keyOf = this.#objectKeys([...ends]);
    this.sql.insert(
      "unresolved",
      unresolved.map(({ from, name, lines }) => [keyOf(from), name, list(lines)]),
    );
    this.sql.insert(
      "edges",
      edges.map(({ from, to, kind, confidence, lines, isSuper, writes, endpoint }) => [
        keyOf(from),
        EDGE_KINDS.indexOf(kind),
        keyOf(to),
        Number(confidence === "guessed"),
        lines ? list(lines) : null,
        isSuper ? 1 : 0,
        writes ? list(writes) : null,
        endpoint ?? null,
      ]),
    );
    for (const { path, reads } of resolutions) {
      const sql = "INSERT OR IGNORE INTO reads SELECT value, ?1 FROM json_each(?2)";
      this.sql.run(sql, fileKeys.get(path) ?? null, list(reads.map(readKey)));
    }
  }

  async putTraffic<Part extends TrafficPart>(part: Part, files: FileTraffic<Part>[]): Promise<void> {
    this.sql.run(`DELETE FROM traffic WHERE rowid IN (SELECT t.rowid FROM ${GIVEN_TRAFFIC})`, fileList(files), part);
    this.sql.insert(
      "traffic",
      files.filter(({ items }) => items.length > 0).map((file) => [part, file.repo, file.path, JSON.stringify(file)]),
    );
  }

  async logStamp(repo: string): Promise<string | undefined> {
    return this.logHeaders([repo])[0]?.stamp;
  }

  async storedLog(repo: string): Promise<StoredLog | undefined> {
    const [header] = this.logHeaders([repo]);
    return header && this.loadLog(header);
  }

  async putLog(repo: string, log: StoredLog | null): Promise<void> {
    this.sql.run("DELETE FROM commit_logs WHERE repo = ?", repo);
    if (!log) return;
    const { header, text } = packLog(repo, log);
    this.sql.insert("commit_logs", [[repo, header.stamp, header.hash, text]]);
  }

  async putInventory(repo: string, parts: [InventoryPart, InventoryParts[InventoryPart] | null][]): Promise<void> {
    this.sql.run(
      "DELETE FROM inventory WHERE repo = ?1 AND part IN (SELECT value FROM json_each(?2))",
      repo,
      list(parts.map(([part]) => part)),
    );
    this.sql.insert(
      "inventory",
      parts.flatMap(([part, value]) => (value ? [[repo, part, JSON.stringify(value)]] : [])),
    );
  }

  async compactAfterwards(): Promise<void> {
    requestCompaction(this.sql);
  }

  #objectKeys(ids: string[]): (id: string) => number | null {
    const sql = "SELECT json_group_array((SELECT key FROM objects WHERE id = j.value)) FROM json_each(?) j";
    const found = this.sql.jsonRows<number | null>(sql, list(ids));
    const keys = new Map(ids.map((id, index) => [id, found[index]]));
    return (id) => keys.get(id) ?? null;
  }

  #fileKeys(repo: string, paths: string[]): Map<string, number> {
    const sql = `SELECT path, key FROM files WHERE key IN (${FILE_KEYS})`;
    return new Map(this.sql.rows<[string, number]>(sql, repo, list(paths)));
  }

  #deleteFiles(keys: number[]): void {
    for (const table of ["texts", "facts", "reads"]) {
      this.sql.run(`DELETE FROM ${table} WHERE file IN (${LISTED})`, list(keys));
    }
    this.sql.run(`DELETE FROM files WHERE key IN (${LISTED})`, list(keys));
  }
}

function toFileRow(file: ExtractedFile): Parameter[] {
  const { path, language, stamp, hash, extractor, surfaceHash, dirty, objects, termCount, shared, role } = file;
  const counts = [objects.length, termCount];
  return [path, language, stamp, hash, extractor, surfaceHash, Number(dirty), ...counts, shared.join("\n"), role];
}
