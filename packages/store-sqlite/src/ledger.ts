import type { FileRef, FileState, GraphObject, Ledger, RepoRecord, RepoSummary, SourceFile } from "@vital/model";
import { type Connection, list } from "./connection.ts";
import { OBJECT_COLUMNS, type ObjectRow, toObject } from "./rows.ts";
import { CHOSEN_FILES, fileList, readKey } from "./statements.ts";

type RepoRow = [string, string, string | null, string | null, string, number, number, number];
type StateRow = [string, string, string, string, number, string, number, string];

export class SqliteLedger implements Ledger {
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
        `SELECT json_group_array(json_array(path, language, stamp, hash, extractor, surface_hash, dirty, shared))
         FROM files WHERE repo = ?`,
        repo,
      )
      .map(({ 0: path, 1: language, 2: stamp, 3: hash, 4: extractor, 5: surfaceHash, 6: dirty, 7: shared }) => ({
        path,
        language,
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

  async files(files: FileRef[]): Promise<SourceFile[]> {
    return this.sql
      .rows<[string, string, string, number]>(
        `SELECT f.repo, f.path, t.text, f.dirty FROM ${CHOSEN_FILES} CROSS JOIN texts t ON t.file = f.key`,
        fileList(files),
      )
      .map(([repo, path, text, dirty]) => ({ repo, path, text, dirty: dirty === 1 }));
  }
}
