import {
  compareFiles,
  type Edge,
  type FileRef,
  type FileRow,
  LINK_KINDS,
  type Realm,
  type RepoSummary,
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
import { toKey } from "./keys.ts";
import { Neo4jLedger, SUCCESSORS } from "./ledger.ts";
import { neighboursOf } from "./neighbours.ts";
import { type PackedObject, unpackObject } from "./outline.ts";
import { typesOf } from "./relationships.ts";
import { findCandidates, findHoldersOfAll } from "./search.ts";
import { CHOSEN_OBJECTS, visible, wholeId } from "./statements.ts";
import { unresolvedFrom, unresolvedNamed } from "./unresolved-calls.ts";
import { countTerms } from "./vocabulary.ts";

const EVERY_FILE = `MATCH (file:File {workspace: $workspace}) USING INDEX file:File(workspace, id, born)
  WHERE file.id IS NOT NULL AND file.born <= $at AND ${visible("file")}`;

const ALL_FILES = `${EVERY_FILE} RETURN file.repo, file.path, file.language, file.hash`;

const FILES_NAMED = `${EVERY_FILE} AND last(split(file.path, '/')) IN $values RETURN file.repo, file.path`;

const FILES_AT = `UNWIND $values AS path
  MATCH (file:File {path: path}) USING INDEX file:File(path) WHERE file.workspace = $workspace AND ${visible("file")}
  RETURN DISTINCT file.repo, file.path`;

const OBJECTS = `${CHOSEN_OBJECTS} WITH object AS o
  RETURN o.repo, o.path, o.terms,
    [${wholeId("o")}, o.name, o.kind, o.region, o.line, o.start, o.end, o.signature, o.doc, o.role, o.isInlineTest]`;

const NAMED = `UNWIND $names AS wanted
  RETURN wanted.name, COLLECT {
    MATCH (object:Object {workspace: $workspace, shortName: wanted.key}) USING INDEX object:Object(workspace, shortName)
    WHERE ${visible("object")} AND '.' + object.name ENDS WITH '.' + wanted.name
      AND ($repos IS NULL OR object.repo IN $repos) AND (object.kind IN $textKinds) = $isText
    RETURN ${wholeId("object")} LIMIT $limit
  }`;

const USE_COUNTS = `${CHOSEN_OBJECTS}
  RETURN ${wholeId("object")}, COUNT {
    MATCH (object)<-[:${typesOf(LINK_KINDS)}]-(user) WHERE ${visible("user")}
    RETURN 1 LIMIT $limit
  }`;

export class Neo4jSnapshot extends Neo4jLedger implements Snapshot {
  #repos: Promise<RepoSummary[]> | undefined;

  override repos(): Promise<RepoSummary[]> {
    this.#repos ??= super.repos();
    return this.#repos;
  }

  async files(files: FileRef[]): Promise<SourceFile[]> {
    return textsForReader(await this.storedTexts(files));
  }

  async allFiles(): Promise<FileRow[]> {
    const rows = await this.generation.run<[string, string, string, string]>(ALL_FILES);
    return rows.map(([repo, path, language, hash]) => ({ repo, path, language, hash })).sort(compareFiles);
  }

  filesAt(paths: string[]): Promise<FileRef[]> {
    return this.#filesBy(FILES_AT, paths);
  }

  filesNamed(names: string[]): Promise<FileRef[]> {
    return this.#filesBy(FILES_NAMED, names);
  }

  async objects(ids: string[]): Promise<SearchableObject[]> {
    const rows = await this.#forEach<[string, string, string, PackedObject]>(ids.map(toKey), OBJECTS);
    return rows.map(([repo, path, terms, packed]) => Object.assign(unpackObject({ repo, path }, packed), { terms }));
  }

  async named(names: string[], { repos, limit }: SearchScope, realm: Realm = "code"): Promise<Map<string, string[]>> {
    const wanted = names.map((name) => ({ name, key: toKey(shortName(name)) }));
    return new Map(
      await this.generation.run<[string, string[]]>(NAMED, {
        names: wanted,
        repos: repos ?? null,
        limit,
        textKinds: TEXT_KINDS,
        isText: realm === "text",
      }),
    );
  }

  termCounts(terms: string[]): Promise<Map<string, number>> {
    return countTerms(this.generation, terms);
  }

  candidates(terms: string[], scope: SearchScope): Promise<string[]> {
    return findCandidates(this.generation, terms, scope);
  }

  holdersOfAll(terms: string[], scope: SearchScope): Promise<string[]> {
    return findHoldersOfAll(this.generation, terms, scope);
  }

  async successorsIn(repo: string): Promise<Map<string, string>> {
    return new Map(await SUCCESSORS.under(this.generation, `${repo}/`));
  }

  neighbours(ids: string[], walk: Walk): Promise<Edge[]> {
    return neighboursOf(this.generation, ids, walk);
  }

  async useCounts(ids: string[], limit: number): Promise<Map<string, number>> {
    return new Map(await this.#forEach<[string, number]>(ids.map(toKey), USE_COUNTS, limit));
  }

  unresolvedFrom(ids: string[], limit: number): Promise<UnresolvedCall[]> {
    return unresolvedFrom(this.generation, ids, limit);
  }

  unresolvedNamed(names: string[], scope: SearchScope): Promise<UnresolvedCall[]> {
    return unresolvedNamed(this.generation, names, scope);
  }

  async #filesBy(cypher: string, values: string[]): Promise<FileRef[]> {
    const rows = values.length > 0 ? await this.generation.run<[string, string]>(cypher, { values }) : [];
    return rows.map(([repo, path]) => ({ repo, path })).sort(compareFiles);
  }

  async #forEach<Row extends unknown[]>(keys: string[], cypher: string, limit = 0): Promise<Row[]> {
    return keys.length > 0 ? this.generation.run<Row>(cypher, { keys, limit }) : [];
  }
}
