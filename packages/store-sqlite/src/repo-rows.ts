// What is read both of the store itself and of one that is attached to it. Text is read as bytes, since a flipped bit may
// leave bad UTF-8, on which the driver would abort the process.
import { type FileState, type LogHeader, type RepoRecord, type StoredLog, unpackLog } from "@vital/model";
import { type Connection, list } from "./connection.ts";

/** The name under which a connection has a database. It is never a user's text. */
export type Schema = "main" | `other${number}`;

const parsed = <T>(json: Buffer): T => JSON.parse(json.toString());

export const recordsIn = (sql: Connection, schema: Schema): RepoRecord[] =>
  sql
    .rows<[Buffer, Buffer]>(
      `SELECT CAST(json_object('name', name, 'source', source, 'commit', head, 'remote', remote, 'prefix', prefix) AS BLOB),
         CAST(details AS BLOB)
       FROM ${schema}.repos ORDER BY name`,
    )
    .map(([origin, details]) => ({ ...parsed<RepoRecord>(origin), ...parsed<RepoRecord>(details) }));

type StateRow = Omit<FileState, "dirty" | "shared"> & { dirty: number; shared: string };

export const statesIn = (sql: Connection, schema: Schema, repo: string): FileState[] =>
  sql
    .rows<[Buffer]>(
      `SELECT CAST(json_group_array(json_object(
         'path', path, 'language', language, 'role', role, 'stamp', stamp, 'hash', hash, 'extractor', extractor,
         'surfaceHash', surface_hash, 'dirty', dirty, 'shared', shared
       )) AS BLOB) FROM ${schema}.files WHERE repo = ?`,
      repo,
    )
    .flatMap(([rows]) => parsed<StateRow[]>(rows))
    .map((row) => ({ ...row, dirty: row.dirty === 1, shared: row.shared ? row.shared.split("\n") : [] }));

export const logHeadersIn = (sql: Connection, schema: Schema, repos: string[]): LogHeader[] =>
  sql
    .rows<[Buffer]>(
      `SELECT CAST(json_object('repo', l.repo, 'stamp', l.stamp, 'hash', l.hash) AS BLOB)
       FROM json_each(?) j CROSS JOIN ${schema}.commit_logs l ON l.repo = j.value`,
      list(repos),
    )
    .map(([header]) => parsed<LogHeader>(header));

export function logIn(sql: Connection, schema: Schema, header: LogHeader): StoredLog | undefined {
  const rows = sql.rows<[Buffer]>(`SELECT CAST(text AS BLOB) FROM ${schema}.commit_logs WHERE repo = ?`, header.repo);
  return unpackLog(header, rows[0]?.[0].toString());
}
