import { roleOf } from "@vital/languages/profiles";
import {
  compareText,
  type FileRef,
  type FileState,
  fileId,
  type GraphObject,
  inBatches,
  type Ledger,
  type RepoRecord,
  type RepoSummary,
  type SourceFile,
  type StoredSurface,
} from "@vital/model";
import { isIntact, type StoredText } from "@vital/text";
import type { Generation } from "./generation.ts";
import { fileKeys } from "./keys.ts";
import { unpackOutline } from "./outline.ts";
import { findReaders, reposReading } from "./readers.ts";
import { Shelf } from "./shelf.ts";
import { CHOSEN_FILES, sources, visible } from "./statements.ts";

export interface CountedState {
  repo: string;
  state: FileState;
  objects: number;
  terms: number;
}

/** Apart from the records, which are large, because every query reads the summaries. */
export const SUMMARIES: Shelf<RepoSummary> = new Shelf("summaries");
export const RECORDS: Shelf<RepoRecord> = new Shelf("records");
/** By file id. Apart from the files' nodes, so that a new checkout of the same text leaves the graph alone. */
export const STATES: Shelf<CountedState> = new Shelf("states");
/** By the id that has gone. */
export const SUCCESSORS: Shelf<[id: string, successor: string]> = new Shelf("successors");

const byName = (a: { name: string }, b: { name: string }): number => compareText(a.name, b.name);

export const statesOf = (generation: Generation, repo: string): Promise<CountedState[]> =>
  STATES.under(generation, `${repo}/`);

const SURFACES = `MATCH (:Repo {workspace: $workspace, name: $repo})-[:HAS_FILE]->(file)-[:HAS_SOURCE]->(source)
  WHERE ${visible("file")}
  RETURN file.path, file.language, source.surface`;

const REFERENCES = `${CHOSEN_FILES} MATCH (file)-[:HAS_SOURCE]->(source) RETURN file.path, source.references`;

const TEXTS_A_PAGE = 500;

export abstract class Neo4jLedger implements Ledger {
  protected readonly generation: Generation;

  constructor(generation: Generation) {
    this.generation = generation;
  }

  async repos(): Promise<RepoSummary[]> {
    return (await SUMMARIES.under(this.generation, "")).sort(byName);
  }

  async repoRecords(): Promise<RepoRecord[]> {
    return (await RECORDS.under(this.generation, "")).sort(byName);
  }

  async fileStates(repo: string): Promise<FileState[]> {
    // A state that was written in format 1 has no `shared`, and Vital 0.1.0 stored no role.
    return (await statesOf(this.generation, repo)).map(({ state }) => ({
      ...state,
      role: state.role ?? roleOf(state.path),
      shared: state.shared ?? [],
    }));
  }

  async outlines(files: FileRef[]): Promise<GraphObject[]> {
    if (files.length === 0) return [];
    const rows = await this.generation.run<[string, string, string]>(sources("outline"), { keys: fileKeys(files) });
    return rows.flatMap(([repo, path, outline]) => unpackOutline({ repo, path }, outline));
  }

  reposReading(keys: string[]): Promise<Map<string, string[]>> {
    return reposReading(this.generation, keys);
  }

  abstract files(files: FileRef[]): Promise<SourceFile[]>;

  async damagedIn(repo: string): Promise<string[]> {
    const damaged: string[] = [];
    for (const page of inBatches(await this.fileStates(repo), TEXTS_A_PAGE)) {
      const hashes = new Map(page.map(({ path, hash }) => [path, hash]));
      const rows = await this.#texts(page.map(({ path }) => ({ repo, path })));
      for (const [, path, text] of rows) if (!isIntact({ text, hash: hashes.get(path) ?? "" })) damaged.push(path);
    }
    return damaged;
  }

  async surfaces(repo: string): Promise<Map<string, StoredSurface>> {
    const rows = await this.generation.run<[string, string, string]>(SURFACES, { repo });
    return new Map(rows.map(([path, language, surface]) => [path, { language, surface }]));
  }

  async references(repo: string, paths: string[]): Promise<Map<string, string>> {
    return new Map(
      await this.generation.run<[string, string]>(REFERENCES, {
        keys: fileKeys(paths.map((path) => ({ repo, path }))),
      }),
    );
  }

  readersOf(keys: string[]): Promise<FileRef[]> {
    return findReaders(this.generation, keys);
  }

  protected async storedTexts(files: FileRef[]): Promise<StoredText[]> {
    if (files.length === 0) return [];
    const [rows, counted] = await Promise.all([this.#texts(files), STATES.named(this.generation, files.map(fileId))]);
    const states = new Map(counted.map(({ repo, state }) => [fileId({ repo, path: state.path }), state]));
    return rows.map(([repo, path, text]) => {
      const { hash = "", extractor = 0, dirty = false } = states.get(fileId({ repo, path })) ?? {};
      return { repo, path, text, hash, extractor, dirty };
    });
  }

  #texts(files: FileRef[]): Promise<[repo: string, path: string, text: string][]> {
    return this.generation.run(sources("text"), { keys: fileKeys(files) });
  }
}
