import {
  compareFiles,
  EDGE_KINDS,
  type Edge,
  type EdgeKind,
  type FileRef,
  type FileRow,
  type Realm,
  type SearchableObject,
  type SearchScope,
  type Snapshot,
  type SourceFile,
  shortName,
  TEXT_KINDS,
  type UnresolvedCall,
  type Walk,
} from "@vital/model";
import { textsForReader } from "@vital/text";
import { list } from "./connection.ts";
import { SqliteLedger } from "./ledger.ts";
import { OBJECT_COLUMNS, type ObjectRow, toObject } from "./rows.ts";
import { FILE_NAME } from "./schema.ts";
import { CHOSEN_OBJECTS, IS_OF_REPO, LISTED, quoted } from "./statements.ts";

const NAME_WEIGHT = 4;

const neighboursSql = (near: string, far: string): string => `
  SELECT o.id, (
    SELECT json_group_array(json_array(other.id, e.kind, e.guessed, json(e.lines), e.is_super))
    FROM (SELECT * FROM edges WHERE ${near} = o.key AND (1 << kind) & ?2 LIMIT ?3) e
    CROSS JOIN objects other ON other.key = e.${far}
  ) FROM ${CHOSEN_OBJECTS}`;
const NEIGHBOURS = { out: neighboursSql("source", "target"), in: neighboursSql("target", "source") };

const AS_CALLS = "json_group_array(json_object('from', id, 'name', name, 'lines', json(lines)))";

const repoList = ({ repos }: SearchScope): string | null => (repos ? list(repos) : null);

/** An edge as seen from one end. */
type Link = [far: string, kind: number, guessed: number, lines: number[] | null, isSuper: number];

function toEdge(from: string, to: string, [, kind, guessed, lines, isSuper]: Link): Edge {
  const confidence = guessed ? "guessed" : "resolved";
  return {
    from,
    to,
    kind: EDGE_KINDS[kind] as EdgeKind,
    confidence,
    ...(lines && { lines }),
    ...(isSuper === 1 && { isSuper: true }),
  };
}

export class SqliteSnapshot extends SqliteLedger implements Snapshot {
  async files(files: FileRef[]): Promise<SourceFile[]> {
    return textsForReader(this.storedTexts(files));
  }

  async allFiles(): Promise<FileRow[]> {
    return this.sql
      .rows<[string, string, string, string]>("SELECT repo, path, language, hash FROM files")
      .map(([repo, path, language, hash]) => ({ repo, path, language, hash }))
      .sort(compareFiles);
  }

  async filesAt(paths: string[]): Promise<FileRef[]> {
    return this.#filesBy("path", paths);
  }

  async filesNamed(names: string[]): Promise<FileRef[]> {
    return this.#filesBy(FILE_NAME, names);
  }

  async objects(ids: string[]): Promise<SearchableObject[]> {
    return this.sql
      .listed<[ObjectRow, string]>(
        `SELECT json_group_array(json_array(json_array(${OBJECT_COLUMNS}), o.terms))
         FROM ${CHOSEN_OBJECTS} CROSS JOIN files f ON f.key = o.file`,
        list(ids),
      )
      .map(([row, terms]) => Object.assign(toObject(row), { terms }));
  }

  async named(names: string[], scope: SearchScope, realm: Realm = "code"): Promise<Map<string, string[]>> {
    const rows = this.sql.rows<[string, string]>(
      `SELECT j.value ->> 0, (
         SELECT json_group_array(id) FROM (
           SELECT o.id FROM objects o CROSS JOIN files f ON f.key = o.file
           WHERE o.short_name = j.value ->> 1 AND substr('.' || o.name, -1 - length(j.value ->> 0)) = '.' || (j.value ->> 0)
             AND (?2 IS NULL OR f.repo IN (SELECT value FROM json_each(?2)))
             AND (o.kind IN (SELECT value FROM json_each(?4))) = ?5
           LIMIT ?3
         )
       ) FROM json_each(?1) j`,
      list(names.map((name) => [name, shortName(name)])),
      repoList(scope),
      scope.limit,
      list([...TEXT_KINDS]),
      Number(realm === "text"),
    );
    return new Map(rows.map(([name, ids]) => [name, JSON.parse(ids)]));
  }

  async termCounts(terms: string[]): Promise<Map<string, number>> {
    const sql = "SELECT v.term, v.doc FROM json_each(?) j CROSS JOIN vocabulary v ON v.term = j.value";
    return new Map(this.sql.rows<[string, number]>(sql, list(terms)));
  }

  async candidates(terms: string[], scope: SearchScope): Promise<string[]> {
    return terms.length > 0 ? this.#search(terms.map(quoted).join(" OR "), scope) : [];
  }

  async holdersOfAll(terms: string[], scope: SearchScope): Promise<string[]> {
    return terms.length > 0 ? this.#search(`body : (${terms.map(quoted).join(" AND ")})`, scope) : [];
  }

  async successorsIn(repo: string): Promise<Map<string, string>> {
    return new Map(this.sql.rows<[string, string]>(`SELECT id, successor FROM successors WHERE ${IS_OF_REPO}`, repo));
  }

  async neighbours(ids: string[], { direction, kinds, limit }: Walk): Promise<Edge[]> {
    const mask = kinds.reduce((bits, kind) => bits | (1 << EDGE_KINDS.indexOf(kind)), 0);
    return this.sql
      .rows<[string, string]>(NEIGHBOURS[direction], list(ids), mask, limit)
      .flatMap(([near, edges]) =>
        (JSON.parse(edges) as Link[]).map((link) =>
          direction === "out" ? toEdge(near, link[0], link) : toEdge(link[0], near, link),
        ),
      );
  }

  async useCounts(ids: string[], limit: number): Promise<Map<string, number>> {
    const sql = `SELECT json_group_array(json_array(
                   o.id, (SELECT count(*) FROM (SELECT 1 FROM edges WHERE target = o.key AND kind > 0 LIMIT ?2))
                 )) FROM ${CHOSEN_OBJECTS}`;
    return new Map(this.sql.listed<[string, number]>(sql, list(ids), limit));
  }

  async unresolvedFrom(ids: string[], limit: number): Promise<UnresolvedCall[]> {
    const sql = `SELECT (SELECT ${AS_CALLS} FROM (SELECT name, lines FROM unresolved WHERE source = o.key LIMIT ?2))
                 FROM (SELECT o.key, o.id FROM ${CHOSEN_OBJECTS}) o`;
    return this.sql.listed(sql, list(ids), limit);
  }

  async unresolvedNamed(names: string[], scope: SearchScope): Promise<UnresolvedCall[]> {
    return this.sql.listed(
      `SELECT (
         SELECT ${AS_CALLS} FROM (
           SELECT o.id, u.name, u.lines FROM unresolved u
           CROSS JOIN objects o ON o.key = u.source CROSS JOIN files f ON f.key = o.file
           WHERE u.name = j.value AND (?2 IS NULL OR f.repo IN (SELECT value FROM json_each(?2)))
           LIMIT ?3
         )
       ) FROM json_each(?1) j`,
      list(names),
      repoList(scope),
      scope.limit,
    );
  }

  #filesBy(column: string, values: string[]): FileRef[] {
    return this.sql
      .rows<[string, string]>(`SELECT repo, path FROM files WHERE ${column} IN (${LISTED})`, list(values))
      .map(([repo, path]) => ({ repo, path }))
      .sort(compareFiles);
  }

  #search(query: string, scope: SearchScope): string[] {
    return this.sql
      .rows<[string]>(
        `SELECT o.id FROM (
           SELECT rowid AS key, bm25(search, ${NAME_WEIGHT}, 1) AS cost FROM search
           WHERE search MATCH ?1 AND (?2 IS NULL OR +rowid IN (
             SELECT o.key FROM json_each(?2) j CROSS JOIN files f ON f.repo = j.value CROSS JOIN objects o ON o.file = f.key
           ))
           ORDER BY cost, key LIMIT ?3
         ) hit CROSS JOIN objects o ON o.key = hit.key ORDER BY hit.cost, hit.key`,
        query,
        repoList(scope),
        scope.limit,
      )
      .map(([id]) => id);
  }
}
