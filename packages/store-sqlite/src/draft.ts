import {
  type Draft,
  distinct,
  EDGE_KINDS,
  type ExtractedFile,
  type FileRef,
  type FileState,
  type RepoRecord,
  type Resolution,
  type StoredSurface,
} from "@vital/model";
import { type Connection, list } from "./connection.ts";
import { SqliteLedger } from "./ledger.ts";
import { ObjectWriter } from "./object-writer.ts";
import { FILE_KEYS, IS_OF_REPO, LISTED, readKey } from "./statements.ts";

export class SqliteDraft extends SqliteLedger implements Draft {
  readonly #objects: ObjectWriter;

  constructor(connection: Connection) {
    super(connection);
    this.#objects = new ObjectWriter(connection);
  }

  async surfaces(repo: string): Promise<Map<string, StoredSurface>> {
    const sql =
      "SELECT f.path, f.language, x.surface FROM files f CROSS JOIN facts x ON x.file = f.key WHERE f.repo = ?";
    const rows = this.sql.rows<[string, string, string]>(sql, repo);
    return new Map(rows.map(([path, language, surface]) => [path, { language, surface }]));
  }

  async references(repo: string, paths: string[]): Promise<Map<string, string>> {
    const sql = `SELECT f.path, x.refs FROM files f CROSS JOIN facts x ON x.file = f.key WHERE f.key IN (${FILE_KEYS})`;
    return new Map(this.sql.rows<[string, string]>(sql, repo, list(paths)));
  }

  async readersOf(keys: string[]): Promise<FileRef[]> {
    const sql = `SELECT repo, path FROM files WHERE key IN (SELECT file FROM reads WHERE key IN (${LISTED}))`;
    return this.sql.rows<[string, string]>(sql, list(keys.map(readKey))).map(([repo, path]) => ({ repo, path }));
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
  }

  async putFiles(repo: string, files: ExtractedFile[]): Promise<void> {
    const paths = files.map(({ path }) => path);
    this.#objects.replace(repo, paths, new Map(files.map((file) => [this.#putFile(repo, file), file])));
  }

  async putStates(repo: string, states: FileState[]): Promise<void> {
    this.sql.run(
      `UPDATE files SET stamp = j.value ->> 1, dirty = j.value ->> 2
       FROM json_each(?2) j WHERE files.repo = ?1 AND files.path = j.value ->> 0`,
      repo,
      list(states.map(({ path, stamp, dirty }) => [path, stamp, Number(dirty)])),
    );
  }

  async removeFiles(repo: string, paths: string[]): Promise<void> {
    this.#objects.replace(repo, paths, new Map());
    for (const table of ["texts", "facts", "reads"]) {
      this.sql.run(`DELETE FROM ${table} WHERE file IN (${FILE_KEYS})`, repo, list(paths));
    }
    this.sql.run(`DELETE FROM files WHERE key IN (${FILE_KEYS})`, repo, list(paths));
  }

  async putSuccessors(successors: Map<string, string | null>): Promise<void> {
    this.sql.run(`DELETE FROM successors WHERE id IN (${LISTED})`, list([...successors.keys()]));
    this.sql.insert(
      "successors",
      [...successors].filter(([, successor]) => successor !== null),
    );
  }

  async putResolutions(repo: string, resolutions: Resolution[]): Promise<void> {
    const paths = list(resolutions.map(({ path }) => path));
    for (const table of ["edges", "unresolved"]) {
      this.sql.run(
        `DELETE FROM ${table} WHERE source IN (SELECT key FROM objects WHERE file IN (${FILE_KEYS}))`,
        repo,
        paths,
      );
    }
    this.sql.run(`DELETE FROM reads WHERE file IN (${FILE_KEYS})`, repo, paths);

    const edges = resolutions.flatMap((resolution) => resolution.edges);
    const unresolved = resolutions.flatMap((resolution) => resolution.unresolved);
    const ends = edges.flatMap(({ from, to }) => [from, to]);
    const keyOf = this.#objectKeys(distinct([...ends, ...unresolved.map(({ from }) => from)]));
    this.sql.insert(
      "unresolved",
      unresolved.map(({ from, name, lines }) => [keyOf(from), name, list(lines)]),
    );
    this.sql.insert(
      "edges",
      edges.map(({ from, to, kind, confidence, lines }) => [
        keyOf(from),
        EDGE_KINDS.indexOf(kind),
        keyOf(to),
        Number(confidence === "guessed"),
        lines ? list(lines) : null,
      ]),
    );
    this.sql.run(
      `INSERT OR IGNORE INTO reads SELECT k.value, f.key FROM json_each(?2) j
       CROSS JOIN files f ON f.repo = ?1 AND f.path = j.value ->> 0 CROSS JOIN json_each(j.value -> 1) k`,
      repo,
      list(resolutions.map(({ path, reads }) => [path, reads.map(readKey)])),
    );
  }

  /** The last step before a commit. */
  finish(): void {
    this.#objects.finish();
  }

  #objectKeys(ids: string[]): (id: string) => number | null {
    const sql = "SELECT j.key, o.key FROM json_each(?) j CROSS JOIN objects o ON o.id = j.value";
    const keys = new Map(this.sql.rows<[number, number]>(sql, list(ids)).map(([index, key]) => [ids[index], key]));
    return (id) => keys.get(id) ?? null;
  }

  #putFile(repo: string, file: ExtractedFile): number {
    const { path, language, stamp, hash, extractor, surfaceHash, dirty, objects, termCount } = file;
    const values = [language, stamp, hash, extractor, surfaceHash, Number(dirty), objects.length, termCount];
    const [key = 0] = this.sql
      .rows<[number]>(
        `INSERT OR REPLACE INTO files
       VALUES ((SELECT key FROM files WHERE repo = ?1 AND path = ?2), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) RETURNING key`,
        repo,
        path,
        ...values,
        file.shared.join("\n"),
      )
      .flat();
    this.sql.run("INSERT OR REPLACE INTO texts VALUES (?, ?)", key, file.text);
    this.sql.run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", key, file.surface, file.references);
    return key;
  }
}
