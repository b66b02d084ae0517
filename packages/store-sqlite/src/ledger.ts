import type {
  FileRef,
  FileState,
  GraphObject,
  Ledger,
  RepoRecord,
  RepoSummary,
  Role,
  SourceFile,
  StoredSurface,
} from "@vital/model";
import { isIntact, type StoredText } from "@vital/text";
import { type Connection, list } from "./connection.ts";
import { OBJECT_COLUMNS, type ObjectRow, toObject } from "./rows.ts";
import { CHOSEN_FILES, FILE_KEYS, fileList, LISTED, readKey } from "./statements.ts";

type RepoRow = [string, string, string | null, string | null, string, number, number, number];
type StateRow = [string, string, Role, string, string, number, string, number, string];

/** A flipped bit may leave bad UTF-8, on which the driver would abort the process. */
const TEXT_BYTES = "CAST(t.text AS BLOB)";
const TEXTS_A_PAGE = 100;

export abstract class SqliteLedger implements Ledger {
  protected readonly sql: Connection;

  constructor(connection: Connection) {
    this.sql = connection;
  }

  async repos(): Promise<RepoSummary[]> {
    return this.sql
      .rows<RepoRow>("SELECT name, source, head, remote, prefix, files, objects, terms FROM repos ORDER BY name")
      .map(([name, source, commit, remote, prefix, files, objects, terms]) => ({
        name,
        source,
        commit,
        remote,
        prefix,
        files,
        objects,
        terms,
      }));
  }

  async repoRecords(): Promise<RepoRecord[]> {
    const details = new Map(this.sql.rows<[string, string]>("SELECT name, details FROM repos"));
    return (await this.repos()).map(({ name, source, commit, remote, prefix }) => ({
      name,
      source,
      commit,
      remote,
      prefix,
      ...JSON.parse(details.get(name) ?? "{}"),
    }));
  }

  async fileStates(repo: string): Promise<FileState[]> {
    return this.sql
      .listed<StateRow>(
        `SELECT json_group_array(json_array(path, language, role, stamp, hash, extractor, surface_hash, dirty, shared))
         FROM files WHERE repo = ?`,
        repo,
      )
      .map(([path, language, role, stamp, hash, extractor, surfaceHash, dirty, shared]) => ({
        path,
        language,
        role,
        stamp,
        hash,
        extractor,
        surfaceHash,
        dirty: dirty === 1,
        shared: shared ? shared.split("\n") : [],
      }));
  }

  async outlines(files: FileRef[]): Promise<GraphObject[]> {
    return this.sql
      .listed<ObjectRow>(
        `SELECT (
           SELECT json_group_array(json_array(${OBJECT_COLUMNS}))
           FROM (SELECT * FROM objects WHERE file = f.key ORDER BY position) o
         ) FROM ${CHOSEN_FILES}`,
        fileList(files),
      )
      .map(toObject);
  }

  async reposReading(keys: string[]): Promise<Map<string, string[]>> {
    const rows = this.sql.rows<[string, string]>(
      `SELECT j.value ->> 0, json_group_array(DISTINCT f.repo) FROM json_each(?) j
       CROSS JOIN reads r ON r.key = j.value ->> 1 CROSS JOIN files f ON f.key = r.file GROUP BY j.key`,
      list(keys.map((key) => [key, readKey(key)])),
    );
    return new Map(rows.map(([key, repos]) => [key, JSON.parse(repos)]));
  }

  abstract files(files: FileRef[]): Promise<SourceFile[]>;

  async damagedIn(repo: string): Promise<string[]> {
    const sql = `SELECT f.path, f.hash, ${TEXT_BYTES} FROM files f CROSS JOIN texts t ON t.file = f.key
                 WHERE f.repo = ?1 AND f.path > ?2 ORDER BY f.path LIMIT ${TEXTS_A_PAGE}`;
    const damaged: string[] = [];
    for (let last: string | undefined = ""; last !== undefined; ) {
      const page: [string, string, Buffer][] = this.sql.rows(sql, repo, last);
      for (const { 0: path, 1: hash, 2: text } of page) if (!isIntact({ text, hash })) damaged.push(path);
      last = page[TEXTS_A_PAGE - 1]?.[0];
    }
    return damaged;
  }

  /** Each is read when it is asked for, since an edit reaches few of a repo's. */
  async surfaces(repo: string): Promise<Map<string, StoredSurface>> {
    const { sql } = this;
    const surfaces = new Map<string, StoredSurface>();
    const listing = "SELECT json_group_array(json_array(key, path, language)) FROM files WHERE repo = ?";
    for (const { 0: key, 1: path, 2: language } of sql.listed<[number, string, string]>(listing, repo)) {
      surfaces.set(path, {
        language,
        get surface(): string {
          return sql.rows<[string]>("SELECT surface FROM facts WHERE file = ?", key)[0]?.[0] ?? "";
        },
      });
    }
    return surfaces;
  }

  async references(repo: string, paths: string[]): Promise<Map<string, string>> {
    const sql = `SELECT f.path, x.refs FROM files f CROSS JOIN facts x ON x.file = f.key WHERE f.key IN (${FILE_KEYS})`;
    return new Map(this.sql.rows<[string, string]>(sql, repo, list(paths)));
  }

  async readersOf(keys: string[]): Promise<FileRef[]> {
    const sql = `SELECT repo, path FROM files WHERE key IN (SELECT file FROM reads WHERE key IN (${LISTED}))`;
    return this.sql.rows<[string, string]>(sql, list(keys.map(readKey))).map(([repo, path]) => ({ repo, path }));
  }

  protected storedTexts(files: FileRef[]): StoredText[] {
    return this.sql
      .rows<[string, string, Buffer, string, number, number]>(
        `SELECT f.repo, f.path, ${TEXT_BYTES}, f.hash, f.extractor, f.dirty
         FROM ${CHOSEN_FILES} CROSS JOIN texts t ON t.file = f.key`,
        fileList(files),
      )
      .map(([repo, path, text, hash, extractor, dirty]) => ({ repo, path, text, hash, extractor, dirty: dirty === 1 }));
  }
}
