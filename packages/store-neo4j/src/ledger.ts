import { redacted, roleOf } from "@vital/languages/profiles";
import {
  compareFiles,
  compareText,
  type FileRef,
  type FileState,
  type FileTraffic,
  fileId,
  type GraphObject,
  type InventoryPart,
  inBatches,
  type Ledger,
  type RepoRecord,
  type RepoSummary,
  type SourceFile,
  type StoredPart,
  type StoredSurface,
  type TrafficPart,
} from "@vital/model";
import { damagedPaths, type StoredText, textsForReader } from "@vital/text";
import type { Generation } from "./generation.ts";
import { fileKeys } from "./keys.ts";
import { unpackOutline } from "./outline.ts";
import { findReaders, reposReading } from "./readers.ts";
import { GIVEN_FILES, visible } from "./statements.ts";
import { VersionedMap } from "./versioned-map.ts";

export interface CountedState {
  repo: string;
  state: FileState;
  objects: number;
  terms: number;
}

/** Separate from the records, which are large, because every query reads the summaries. */
export const SUMMARIES: VersionedMap<RepoSummary> = new VersionedMap("summaries");
export const RECORDS: VersionedMap<RepoRecord> = new VersionedMap("records");
/** By file id. Separate from the files' nodes, so that a new checkout of the same text leaves the graph alone. */
export const STATES: VersionedMap<CountedState> = new VersionedMap("states");
/** By the id that has gone. */
export const SUCCESSORS: VersionedMap<[id: string, successor: string]> = new VersionedMap("successors");

/** By `REPO/PART`. */
export const inventoryMap = <Part extends InventoryPart>(): VersionedMap<StoredPart<Part>> =>
  new VersionedMap("inventory");

/** By file id. */
export const trafficMap = <Part extends TrafficPart>(part: Part): VersionedMap<FileTraffic<Part>> =>
  new VersionedMap(part);

const byName = (a: { name: string }, b: { name: string }): number => compareText(a.name, b.name);

export const statesOf = (generation: Generation, repo: string): Promise<CountedState[]> =>
  STATES.withPrefix(generation, `${repo}/`);

const SURFACES = `MATCH (:Repo {workspace: $workspace, name: $repo})-[:HAS_FILE]->(file)-[:HAS_SOURCE]->(source)
  WHERE ${visible("file")}
  RETURN file.path, file.language, source.surface`;

const TEXTS_PER_PAGE = 500;

export abstract class Neo4jLedger implements Ledger {
  protected readonly generation: Generation;

  constructor(generation: Generation) {
    this.generation = generation;
  }

  async repos(): Promise<RepoSummary[]> {
    return (await SUMMARIES.withPrefix(this.generation, "")).sort(byName);
  }

  async repoRecords(): Promise<RepoRecord[]> {
    return (await RECORDS.withPrefix(this.generation, "")).sort(byName);
  }

  async fileStates(repo: string): Promise<FileState[]> {
    // Vital 0.1.0 stored no role.
    const states = await statesOf(this.generation, repo);
    return states.map(({ state }) => ({ ...state, role: state.role ?? roleOf(state.path) }));
  }

  async outlines(files: FileRef[]): Promise<GraphObject[]> {
    const rows = await this.#sources(files, "outline");
    return rows.flatMap(([repo, path, outline]) => unpackOutline({ repo, path }, outline));
  }

  reposReading(keys: string[]): Promise<Map<string, string[]>> {
    return reposReading(this.generation, keys);
  }

  async traffic<Part extends TrafficPart>(part: Part, files?: FileRef[]): Promise<FileTraffic<Part>[]> {
    const map = trafficMap(part);
    const found = await (files ? map.get(this.generation, files.map(fileId)) : map.withPrefix(this.generation, ""));
    return found.sort(compareFiles);
  }

  inventories<Part extends InventoryPart>(repos: string[], parts: readonly Part[]): Promise<StoredPart<Part>[]> {
    const names = repos.flatMap((repo) => parts.map((part) => `${repo}/${part}`));
    return inventoryMap<Part>().get(this.generation, names);
  }

  async files(files: FileRef[]): Promise<SourceFile[]> {
    return textsForReader(await this.storedTexts(files), redacted);
  }

  async damagedIn(repo: string): Promise<string[]> {
    const damaged: string[] = [];
    for (const page of inBatches(await this.fileStates(repo), TEXTS_PER_PAGE)) {
      damaged.push(...damagedPaths(await this.storedTexts(page.map(({ path }) => ({ repo, path })))));
    }
    return damaged;
  }

  async surfaces(repo: string): Promise<Map<string, StoredSurface>> {
    const rows = await this.generation.run<[string, string, string]>(SURFACES, { repo });
    return new Map(rows.map(([path, language, surface]) => [path, { language, surface }]));
  }

  async references(repo: string, paths: string[]): Promise<Map<string, string>> {
    const files = paths.map((path) => ({ repo, path }));
    return new Map((await this.#sources(files, "references")).map(([, path, references]) => [path, references]));
  }

  readersOf(keys: string[]): Promise<FileRef[]> {
    return findReaders(this.generation, keys);
  }

  protected async storedTexts(files: FileRef[]): Promise<StoredText[]> {
    const ids = files.map(fileId);
    const [rows, counted] = await Promise.all([this.#sources(files, "text"), STATES.get(this.generation, ids)]);
    const states = new Map(counted.map(({ repo, state }) => [fileId({ repo, path: state.path }), state]));
    return rows.map(([repo, path, text]) => {
      const { hash = "", extractor = 0, dirty = false } = states.get(fileId({ repo, path })) ?? {};
      return { repo, path, text, hash, extractor, dirty };
    });
  }

  #sources(files: FileRef[], property: "text" | "outline" | "references"): Promise<[string, string, string][]> {
    const cypher = `${GIVEN_FILES} MATCH (file)-[:HAS_SOURCE]->(source) RETURN file.repo, file.path, source.${property}`;
    return this.generation.run(cypher, { keys: fileKeys(files) });
  }
}
