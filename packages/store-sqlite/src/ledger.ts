import { redacted } from "@vital/languages/profiles";
import type {
  FileRef,
  FileState,
  FileTraffic,
  GraphObject,
  InventoryPart,
  Ledger,
  LogHeader,
  RepoRecord,
  RepoSummary,
  SourceFile,
  StoredLog,
  StoredPart,
  StoredSurface,
  TrafficPart,
} from "@vital/model";
import { compareFiles, inBatches } from "@vital/model";
import { damagedPaths, type StoredText, textsForReader } from "@vital/text";
import { type Connection, list } from "./connection.ts";
import { readKey } from "./read-keys.ts";
import { logHeadersIn, logIn, recordsIn, statesIn } from "./repo-rows.ts";
import { FILE_KEYS, fileList, GIVEN_FILES, GIVEN_TRAFFIC, LISTED, OBJECT_FIELDS, objectJson } from "./statements.ts";

const TEXTS_PER_PAGE = 100;

export abstract class SqliteLedger implements Ledger {
  protected readonly sql: Connection;

  constructor(connection: Connection) {
    this.sql = connection;
  }

  async repos(): Promise<RepoSummary[]> {
    return this.sql.records(
      'SELECT name, source, head AS "commit", remote, prefix, files, objects, terms FROM repos ORDER BY name',
    );
  }

  async repoRecords(): Promise<RepoRecord[]> {
    return recordsIn(this.sql, "main");
  }

  async fileStates(repo: string): Promise<FileState[]> {
    return statesIn(this.sql, "main", repo);
  }

  async outlines(files: FileRef[]): Promise<GraphObject[]> {
    return this.sql.jsonRows(
      `SELECT (
           SELECT json_group_array(${objectJson(OBJECT_FIELDS)})
           FROM (SELECT * FROM objects WHERE file = f.key ORDER BY position) o
         ) FROM ${GIVEN_FILES}`,
      fileList(files),
    );
  }

  async reposReading(keys: string[]): Promise<Map<string, string[]>> {
    const rows = this.sql.rows<[string, string]>(
      `SELECT j.value ->> 0, json_group_array(DISTINCT f.repo) FROM json_each(?) j
       CROSS JOIN reads r ON r.key = j.value ->> 1 CROSS JOIN files f ON f.key = r.file GROUP BY j.key`,
      list(keys.map((key) => [key, readKey(key)])),
    );
    return new Map(rows.map(([key, repos]) => [key, JSON.parse(repos)]));
  }

  async traffic<Part extends TrafficPart>(part: Part, files?: FileRef[]): Promise<FileTraffic<Part>[]> {
    const rows = files
      ? this.sql.rows<[string]>(`SELECT t.facts FROM ${GIVEN_TRAFFIC}`, fileList(files), part)
      : this.sql.rows<[string]>("SELECT facts FROM traffic WHERE part = ?", part);
    return rows.map(([facts]): FileTraffic<Part> => JSON.parse(facts)).sort(compareFiles);
  }

  async inventories<Part extends InventoryPart>(repos: string[], parts: readonly Part[]): Promise<StoredPart<Part>[]> {
    const rows = this.sql.rows<[string, Buffer]>(
      `SELECT i.repo, CAST(i.value AS BLOB) FROM json_each(?1) r CROSS JOIN json_each(?2) p
       CROSS JOIN inventory i ON i.repo = r.value AND i.part = p.value`,
      list(repos),
      list([...parts]),
    );
    return rows.map(([repo, value]) => ({ repo, value: JSON.parse(value.toString()) }));
  }

  async files(files: FileRef[]): Promise<SourceFile[]> {
    return textsForReader(this.storedTexts(files), redacted);
  }

  async damagedIn(repo: string): Promise<string[]> {
    const files = this.sql.records<FileRef>("SELECT repo, path FROM files WHERE repo = ? ORDER BY path", repo);
    return inBatches(files, TEXTS_PER_PAGE).flatMap((page) => damagedPaths(this.storedTexts(page)));
  }

  /** Each is read when it is asked for, since an edit needs only a few of them. */
  async surfaces(repo: string): Promise<Map<string, StoredSurface>> {
    const { sql } = this;
    const surfaces = new Map<string, StoredSurface>();
    const listing = "SELECT json_group_array(json_array(key, path, language)) FROM files WHERE repo = ?";
    for (const [key, path, language] of sql.jsonRows<[number, string, string]>(listing, repo)) {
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
    return this.sql.records(sql, list(keys.map(readKey)));
  }

  protected logHeaders(repos: string[]): LogHeader[] {
    return logHeadersIn(this.sql, "main", repos);
  }

  protected async loadLog(header: LogHeader): Promise<StoredLog | undefined> {
    return logIn(this.sql, "main", header);
  }

  /** As bytes, since a flipped bit may leave bad UTF-8, on which the driver would abort the process. */
  protected storedTexts(files: FileRef[]): StoredText[] {
    return this.sql
      .rows<[string, string, Buffer, string, number, number]>(
        `SELECT f.repo, f.path, CAST(t.text AS BLOB), f.hash, f.extractor, f.dirty
         FROM ${GIVEN_FILES} CROSS JOIN texts t ON t.file = f.key`,
        fileList(files),
      )
      .map(([repo, path, text, hash, extractor, dirty]) => ({ repo, path, text, hash, extractor, dirty: dirty === 1 }));
  }
}
