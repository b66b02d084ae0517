import type {
  Context,
  Encoding,
  Fragment,
  IndexReport,
  Progress,
  QueueStatus,
  Row,
  UndecidedPackage,
} from "@vital/model";
import type { Provenance } from "@vital/provenance";

export interface VitalOptions {
  /** A folder, or a Neo4j URL. Default: `VITAL_STORE`, or else the nearest `.vital` at or above `cwd`. */
  store?: string;
  /** One set of repos on a Neo4j server. Default: `VITAL_WORKSPACE`, or else the configuration's, or `default`. */
  workspace?: string;
  /** The queue's server. Default: `REDIS_URL`. */
  redis?: string;
  /** Default: the nearest `vital.config.json` at or above `cwd`. */
  config?: string;
  /** What relative paths start from. Default: the process's working folder. */
  cwd?: string;
}

export interface EnqueueRequest {
  /**
   * Each is a path or a git URL, alone or as `NAME=SOURCE`. With none, takes every repo of the configuration and the
   * store, or else `cwd`.
   */
  sources?: string[];
  /** Patterns, as in `.gitignore`. They are remembered for these repos until others are given. */
  exclude?: string[];
  /** A branch, tag or commit. It is remembered for these repos until another is given; "" clears it. */
  ref?: string;
  /** How often workers refresh these repos: `15m`, `6h`, or `never`. */
  every?: string;
  /** Is told what a person would want to know meanwhile, such as that no worker is running. */
  onNotice?: (message: string) => void;
}

export interface IndexRequest extends EnqueueRequest {
  /** Has workers do it, and waits for them. `every` needs this. */
  queue?: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface Queued {
  queued: { name: string; source: string }[];
}

export interface WorkRequest {
  /** Once it is aborted, the jobs in hand are finished, and no more are taken. */
  signal: AbortSignal;
  /** How many repos to work on at once. Default: 2. */
  concurrency?: number;
  /** Is given each line of the worker's log. */
  onNotice?: (message: string) => void;
}

export interface BudgetOptions {
  /** The most tokens in the context. Default: 4096. `auto` spends up to that, and stops once more would add little. */
  budget?: number | "auto";
  /** The most tokens for one object. Default: a quarter of the budget, and at least 200. */
  objectCap?: number;
  /** Default: `cl100k_base`. */
  encoding?: Encoding;
  /** Show only code from these repos. */
  repos?: string[];
  /** The ids of objects that the reader holds already. They are not shown again. */
  seen?: string[];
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
  /** The store's folder, or its URL with no credentials. */
  store: string;
  /** On a Neo4j server. */
  workspace?: string;
  repos: { name: string; source: string; commit: string | null; files: number; objects: number }[];
  undecided: UndecidedPackage[];
  /** On a Neo4j server, if Redis is set. */
  queue?: QueueStatus;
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
  /** `queue: false` leaves Redis alone. */
  status(request?: { queue?: boolean }): Promise<Status>;
  /** Asks workers to index repos, and does not wait for them. */
  enqueue(request?: EnqueueRequest): Promise<Queued>;
  /** Queues again the requests that failed: those for `repos`, or else all. */
  retry(request?: { repos?: string[] }): Promise<Queued>;
  /** Serves the workspace's queue. Resolves once it has been stopped and has drained. */
  work(request: WorkRequest): Promise<void>;
  /** Takes a repo out of the index and the queue. Its files are not touched. */
  remove(request: { repo: string }): Promise<{ removed: string }>;
  /** The whole graph: files, then objects, then edges. */
  export(): AsyncIterable<Row>;
  close(): Promise<void>;
}
