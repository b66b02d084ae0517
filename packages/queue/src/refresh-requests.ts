import type { RepoRequest } from "@vital/ingest";
import { compareText, type IndexReport, type Progress } from "@vital/model";
import type { Redis } from "ioredis";
import type { ParseJob } from "./parse-batches.ts";

/** A request as Redis may hold it. */
export type QueuedRequest = Omit<RepoRequest, "login">;

/** The latest attempt at a repo. */
export interface Attempt {
  serial: number;
  number: number;
  worker: string;
  progress?: Progress;
  /** Once it has failed. */
  cause?: string;
}

/** How a request ended: with a report, or else failed. */
export interface Result {
  serial: number;
  report?: IndexReport;
  cause?: string;
}

/**
 * What is wanted of one repo, and how far that has got. A job carries only the repo's name, and reads this when it
 * starts, so a burst of requests collapses to the newest.
 */
export interface RefreshRequest {
  request: QueuedRequest;
  /** Counts the requests. */
  serial: number;
  attempt?: Attempt;
  result?: Result;
}

export type State = "waiting" | "running" | "retrying" | "failed" | "done";

export const isSettled = ({ serial, result }: RefreshRequest): boolean => result?.serial === serial;

export function stateOf(refresh: RefreshRequest): State {
  const { serial, attempt, result } = refresh;
  if (isSettled(refresh)) return result?.report ? "done" : "failed";
  if (attempt?.serial !== serial) return "waiting";
  return attempt.cause ? "retrying" : "running";
}

/** The right to report on a request, kept in its `claim` field. It passes to each job that starts later. */
export interface Lease {
  refresh: RefreshRequest;
  /** False, and without effect, once the lease has passed on or the request is gone. A result deletes the repo's batches. */
  record(fields: Pick<RefreshRequest, "attempt" | "result">): Promise<boolean>;
  /** Keeps a batch's packed tasks. False if it needs no parsing: an earlier attempt had it parsed, or the lease is lost. */
  addBatch(batch: string, tasks: string): Promise<boolean>;
}

const ACQUIRE = `if redis.call("GET", KEYS[2]) ~= ARGV[1] or redis.call("EXISTS", KEYS[1]) == 0 then return 0 end
  redis.call("HSET", KEYS[1], "claim", ARGV[1]) return 1`;

const RECORD = `if redis.call("HGET", KEYS[1], "claim") ~= ARGV[1] then return 0 end
  redis.call("HSET", KEYS[1], "claim", unpack(ARGV))
  if KEYS[2] then redis.call("UNLINK", KEYS[2]) end return 1`;

/** For batches whose worker died, if no other comes. */
const BATCHES_KEPT_SECONDS = 3600;

const ADD_BATCH = `if redis.call("HGET", KEYS[1], "claim") ~= ARGV[1] then return 0 end
  if redis.call("HEXISTS", KEYS[2], "outcomes:" .. ARGV[2]) == 1 then return 0 end
  redis.call("HSET", KEYS[2], "tasks:" .. ARGV[2], ARGV[3]) redis.call("EXPIRE", KEYS[2], ${BATCHES_KEPT_SECONDS}) return 1`;

const FINISH_BATCH = `if redis.call("HEXISTS", KEYS[1], "tasks:" .. ARGV[1]) == 0 then return 0 end
  redis.call("HSET", KEYS[1], "outcomes:" .. ARGV[1], ARGV[2]) return redis.call("HDEL", KEYS[1], "tasks:" .. ARGV[1])`;

const SUBMIT = `redis.call("SADD", KEYS[2], ARGV[1]) redis.call("HSET", KEYS[1], "request", ARGV[2])
  return redis.call("HINCRBY", KEYS[1], "serial", 1)`;

/** A repo's batches are kept beside its request, and go with it. In jobs, BullMQ would copy them to its stream of events. */
export class RefreshRequests {
  readonly #redis: Redis;
  /** The key of the set of their repos, and the start of each request's key. */
  readonly #key: string;

  constructor(redis: Redis, key: string) {
    this.#redis = redis;
    this.#key = key;
  }

  async get(repo: string): Promise<RefreshRequest | undefined> {
    const fields = await this.#redis.hmget(this.#keyOf(repo), "request", "serial", "attempt", "result");
    const [request, serial, attempt, result] = fields.map((field) => (field ? JSON.parse(field) : undefined));
    return request && { request, serial, attempt, result };
  }

  async all(): Promise<RefreshRequest[]> {
    const repos = (await this.#redis.smembers(this.#key)).sort(compareText);
    return (await Promise.all(repos.map((repo) => this.get(repo)))).filter((refresh) => refresh !== undefined);
  }

  /** Replaces the repo's request, and gives the new serial. */
  async submit(wanted: QueuedRequest): Promise<number> {
    const {
      name,
      source,
      replaces,
      ref,
      excludes,
      includes,
      maxFileBytes,
      providers,
      services,
      redact,
      forges,
      isImplied,
    } = wanted;
    const selection = { excludes, includes, maxFileBytes };
    // Field by field, so that a login can never slip in.
    const request = JSON.stringify({
      name,
      source,
      replaces,
      ref,
      ...selection,
      providers,
      services,
      redact,
      forges,
      isImplied,
    });
    return Number(await this.#redis.eval(SUBMIT, 2, this.#keyOf(name), this.#key, name, request));
  }

  /** Only while `token` holds the job's lock: a worker that stalled must not take a request from its successor. */
  async acquire(repo: string, lock: string, token: string): Promise<Lease | undefined> {
    const [key, batches] = [this.#keyOf(repo), this.#batchesOf(repo)];
    const refresh = (await this.#redis.eval(ACQUIRE, 2, key, lock, token)) ? await this.get(repo) : undefined;
    const record: Lease["record"] = async (fields) => {
      const values = Object.entries(fields).flatMap(([name, value]) => [name, JSON.stringify(value)]);
      const keys = fields.result ? [key, batches] : [key];
      return Boolean(await this.#redis.eval(RECORD, keys.length, ...keys, token, ...values));
    };
    const addBatch: Lease["addBatch"] = async (batch, tasks) =>
      Boolean(await this.#redis.eval(ADD_BATCH, 2, key, batches, token, batch, tasks));
    return refresh && { refresh, record, addBatch };
  }

  /** Packed. Null if the batch is not at that stage, or has been deleted. */
  readBatch({ repo, batch }: ParseJob, part: "tasks" | "outcomes"): Promise<string | null> {
    return this.#redis.hget(this.#batchesOf(repo), `${part}:${batch}`);
  }

  /** Puts a batch's packed outcomes in the place of its tasks, unless its refresh has ended meanwhile. */
  async finishBatch({ repo, batch }: ParseJob, outcomes: string): Promise<void> {
    await this.#redis.eval(FINISH_BATCH, 1, this.#batchesOf(repo), batch, outcomes);
  }

  /** Whether there was one. */
  async remove(repo: string): Promise<boolean> {
    const removed = await this.#redis.del(this.#keyOf(repo));
    await this.#redis.unlink(this.#batchesOf(repo));
    await this.#redis.srem(this.#key, repo);
    return removed > 0;
  }

  #keyOf(repo: string): string {
    return `${this.#key}:${repo}`;
  }

  #batchesOf(repo: string): string {
    return `${this.#key}-batches:${repo}`;
  }
}
