import type { IndexReport, Progress } from "@vital/ingest";
import type { Context, Encoding, Fragment, Row } from "@vital/model";
import type { Provenance } from "@vital/provenance";

export interface VitalOptions {
  /** The store's folder. Default: `VITAL_STORE`, or else the nearest `.vital` at or above `cwd`. */
  store?: string;
  /** What relative paths start from. Default: the process's working folder. */
  cwd?: string;
}

export interface IndexRequest {
  /** Each is `PATH` or `NAME=PATH`. With none, refreshes every repo, or adds `cwd` to an empty store. */
  sources?: string[];
  /** Patterns, as in `.gitignore`. They are remembered for these repos until others are given. */
  exclude?: string[];
  onProgress?: (progress: Progress) => void;
}

export interface BudgetOptions {
  /** The most tokens in the context. Default: 4096. */
  budget?: number;
  /** The most tokens for one object. Default: a quarter of the budget, and at least 200. */
  objectCap?: number;
  /** Default: `cl100k_base`. */
  encoding?: Encoding;
  /** Show only code from these repos. */
  repos?: string[];
  /** Adds `reasons` to each item, and `omitted` to the context. */
  explain?: boolean;
}

export interface ContextRequest extends BudgetOptions {
  query: string;
  /** The cursor: `REPO/PATH:LINE`, or a file's path with the same suffix. */
  at?: string;
}

export interface AllocateRequest extends BudgetOptions {
  query: string;
  /** Best first. */
  fragments: Fragment[];
}

export interface Status {
  /** The store's folder. */
  store: string;
  repos: { name: string; source: string; commit: string | null; files: number; objects: number }[];
}

/** Every operation rejects with a `VitalError` when the call is wrong or the work cannot be done. */
export interface Vital {
  /** Adds or refreshes repos. Readers see the old graph until it has finished. */
  index(request?: IndexRequest): Promise<IndexReport>;
  /** Retrieves and allocates the most useful code that fits a budget. */
  context(request: ContextRequest): Promise<Context>;
  /** Allocates another retriever's ranked fragments. It adds companions, but no primary of its own. */
  allocate(request: AllocateRequest): Promise<Context>;
  /** Says which object, region and commit a location belongs to. */
  provenance(request: { target: string }): Promise<Provenance>;
  status(): Promise<Status>;
  /** Takes a repo out of the index. Its files are not touched. */
  remove(request: { repo: string }): Promise<{ removed: string }>;
  /** The whole graph: files, then objects, then edges. */
  export(): AsyncIterable<Row>;
  close(): Promise<void>;
}
