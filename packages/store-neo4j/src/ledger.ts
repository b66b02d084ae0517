import {
  compareText,
  type FileRef,
  type FileState,
  fileId,
  type GraphObject,
  type Ledger,
  type RepoRecord,
  type RepoSummary,
  type SourceFile,
} from "@vital/model";
import type { Generation } from "./generation.ts";
import { fileKeys } from "./keys.ts";
import { unpackOutline } from "./outline.ts";
import { reposReading } from "./readers.ts";
import { Shelf } from "./shelf.ts";
import { sources } from "./statements.ts";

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

async function dirtyFiles(generation: Generation, files: FileRef[]): Promise<(file: FileRef) => boolean> {
  const states = await STATES.named(generation, files.map(fileId));
  const dirty = new Set(states.flatMap(({ repo, state }) => (state.dirty ? fileId({ repo, path: state.path }) : [])));
  return (file) => dirty.has(fileId(file));
}

export class Neo4jLedger implements Ledger {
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
    // A state that was written in format 1 has no `shared`.
    return (await statesOf(this.generation, repo)).map(({ state }) => ({ ...state, shared: state.shared ?? [] }));
  }

  async outlines(files: FileRef[]): Promise<GraphObject[]> {
    if (files.length === 0) return [];
    const rows = await this.generation.run<[string, string, string]>(sources("outline"), { keys: fileKeys(files) });
    return rows.flatMap(([repo, path, outline]) => unpackOutline({ repo, path }, outline));
  }

  reposReading(keys: string[]): Promise<Map<string, string[]>> {
    return reposReading(this.generation, keys);
  }

  async files(files: FileRef[]): Promise<SourceFile[]> {
    if (files.length === 0) return [];
    const [rows, isDirty] = await Promise.all([
      this.generation.run<[string, string, string]>(sources("text"), { keys: fileKeys(files) }),
      dirtyFiles(this.generation, files),
    ]);
    return rows.map(([repo, path, text]) => ({ repo, path, text, dirty: isDirty({ repo, path }) }));
  }
}
