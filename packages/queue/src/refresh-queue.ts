import { isSameSource } from "@vital/git";
import { compareText, hashText } from "@vital/model";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { deleteOldParseQueue } from "./old-parse-queue.ts";
import { connect, redisError } from "./redis.ts";
import { isSettled, type QueuedRequest, RefreshRequests, stateOf } from "./refresh-requests.ts";
import type { QueueStatus } from "./results.ts";

export const PREFIX = "vital";

/** Waits of 2, 4, 8, 16 and 32 seconds outlast a restart of Neo4j. */
const ATTEMPTS = 6;
const BACKOFF = { type: "exponential", delay: 2000, jitter: 0.2 };
/** A job's result is kept with its request. */
const REMOVE_WHEN_DONE = { removeOnComplete: true, removeOnFail: true };

export interface QueueSettings {
  url: string;
  workspace: string;
}

/** What a request can be followed by. */
export interface Submitted {
  name: string;
  source: string;
  serial: number;
}

export interface RefreshJob {
  repo: string;
}

/** BullMQ allows no `:` in a name. */
export const queueName = (workspace: string, kind: string): string => `${encodeURIComponent(workspace)}/${kind}`;

/** A replaced request still supplies the settings that the newer one leaves out. */
function merged(pending: QueuedRequest, newer: QueuedRequest): QueuedRequest {
  if (!newer.isImplied && !isSameSource(pending.source, newer.source)) return newer;
  return {
    ...(newer.isImplied ? pending : newer),
    replaces: pending.replaces || newer.replaces,
    ref: newer.ref ?? pending.ref,
    excludes: newer.excludes ?? pending.excludes,
    includes: newer.includes ?? pending.includes,
    maxFileBytes: newer.maxFileBytes ?? pending.maxFileBytes,
    providers: newer.providers ?? pending.providers,
    services: newer.services ?? pending.services,
    redact: newer.redact ?? pending.redact,
    forges: newer.forges ?? pending.forges,
  };
}

/** One workspace's requests to index a repo, and its schedules. */
export class RefreshQueue {
  readonly requests: RefreshRequests;
  readonly jobs: Queue<RefreshJob>;
  readonly deleteOldParseQueue: () => Promise<void>;

  /** Connects for the length of one command. */
  static async with<T>(settings: QueueSettings, work: (queue: RefreshQueue) => Promise<T>): Promise<T> {
    const redis = await connect(settings.url, "command");
    const queue = new RefreshQueue(redis, settings.workspace);
    try {
      return await work(queue);
    } catch (error) {
      const isRedis = error instanceof Error && (error.name === "ReplyError" || error.message === "Command timed out");
      throw isRedis ? redisError(settings.url, error) : error;
    } finally {
      await queue.jobs.close();
      redis.disconnect();
    }
  }

  constructor(redis: Redis, workspace: string) {
    // The key keeps the name that Vital 0.1.0 gave it.
    this.requests = new RefreshRequests(redis, `${PREFIX}:${queueName(workspace, "tickets")}`);
    const options = { connection: redis, prefix: PREFIX, skipMetasUpdate: true };
    this.jobs = new Queue(queueName(workspace, "refresh"), options);
    // The connection's errors are repeated here, and reported by the command that they hold up.
    this.jobs.on("error", () => {});
    this.deleteOldParseQueue = () => deleteOldParseQueue(redis, PREFIX, queueName(workspace, "parse-4"));
  }

  async submit(request: QueuedRequest): Promise<Submitted> {
    const refresh = await this.requests.get(request.name);
    const wanted = refresh && !isSettled(refresh) ? merged(refresh.request, request) : request;
    const serial = await this.requests.submit(wanted);
    // A waiting job stands for this one; a running one is followed by one more; one that is backing off is replaced.
    const deduplication = { id: hashText(request.name), keepLastIfActive: true, replace: true };
    const options = { ...REMOVE_WHEN_DONE, attempts: ATTEMPTS, backoff: BACKOFF, deduplication };
    await this.jobs.add("refresh", { repo: request.name }, options);
    return { name: request.name, source: request.source, serial };
  }

  /** No seconds end the schedule. */
  async schedule(repo: string, seconds: number): Promise<void> {
    const [id, every] = [hashText(repo), seconds * 1000];
    if (seconds === 0) await this.jobs.removeJobScheduler(id);
    else if ((await this.jobs.getJobScheduler(id))?.every !== every) {
      const tick = { name: "tick", data: { repo }, opts: REMOVE_WHEN_DONE };
      await this.jobs.upsertJobScheduler(id, { every, startDate: Date.now() + every }, tick);
    }
  }

  /** Drops a repo's request, schedule and batches. Says whether the queue knew it. */
  async forget(repo: string): Promise<boolean> {
    await this.schedule(repo, 0);
    await this.deleteOldParseQueue();
    return this.requests.remove(repo);
  }

  async unfinished(): Promise<QueuedRequest[]> {
    return (await this.requests.all()).filter((refresh) => !isSettled(refresh)).map(({ request }) => request);
  }

  async failures(): Promise<QueuedRequest[]> {
    return (await this.requests.all()).filter((refresh) => stateOf(refresh) === "failed").map(({ request }) => request);
  }

  async status(): Promise<QueueStatus> {
    const requests = (await this.requests.all()).flatMap((refresh): QueueStatus["requests"] => {
      const [state, { name: repo, source }] = [stateOf(refresh), refresh.request];
      const { number: attempts = 0, cause = null } = (state === "waiting" ? undefined : refresh.attempt) ?? {};
      return state === "done" ? [] : [{ repo, source, state, attempts, cause }];
    });
    const schedules = (await this.jobs.getJobSchedulers())
      .map(({ template, every = 0 }) => ({ repo: template?.data?.repo ?? "", seconds: every / 1000 }))
      .sort((a, b) => compareText(a.repo, b.repo));
    return { workers: await this.jobs.getWorkersCount(), requests, schedules };
  }
}
