import { setTimeout as sleep } from "node:timers/promises";
import { type IndexedRepo, type Progress, VitalError } from "@vital/model";
import type { RefreshQueue, Submitted } from "./refresh-queue.ts";
import type { RefreshRequest, Result } from "./refresh-requests.ts";

const POLL_MS = 150;
/** A worker that is started with the request takes a moment to connect. */
const POLLS_BETWEEN_COUNTS = 20;

export interface Listeners {
  onProgress?(progress: Progress): void;
  onNotice?(message: string): void;
}

export async function warnIfUnserved(queue: RefreshQueue, onNotice: Listeners["onNotice"]): Promise<void> {
  if ((await queue.jobs.getWorkersCount()) > 0) return;
  onNotice?.('No worker serves this workspace. Requests wait until "vital worker" is run for it.');
}

function noticeOf({ request: { name }, attempt }: RefreshRequest, serial: number): string | undefined {
  if (!attempt || attempt.serial < serial) return undefined;
  return attempt.cause
    ? `${name}: attempt ${attempt.number} failed, and will be tried again: ${attempt.cause}`
    : `${name}: ${attempt.number > 1 ? `attempt ${attempt.number} ` : ""}started by ${attempt.worker}`;
}

/**
 * Waits until each repo's request, or a newer one, has ended. It polls the requests, because
 * events would be lost in a restart of Redis.
 */
export async function follow(
  queue: RefreshQueue,
  submitted: Submitted[],
  { onProgress, onNotice }: Listeners,
): Promise<IndexedRepo[]> {
  const results = new Map<string, Omit<Result, "serial">>();
  const shown = new Set<string>();
  const notify = (notice: string | undefined): void => {
    if (!notice || shown.has(notice)) return;
    shown.add(notice);
    onNotice?.(notice);
  };
  const poll = async ({ name: repo, serial }: Submitted): Promise<void> => {
    const refresh = await queue.requests.get(repo);
    if (!refresh) results.set(repo, { cause: "The request was removed, or Redis lost it. Queue it again." });
    else if (refresh.result && refresh.result.serial >= serial) results.set(repo, refresh.result);
    else {
      notify(noticeOf(refresh, serial));
      if (refresh.attempt?.progress) onProgress?.(refresh.attempt.progress);
    }
  };
  for (let polls = 1; results.size < submitted.length; polls++) {
    await sleep(POLL_MS);
    if (polls % POLLS_BETWEEN_COUNTS === 0) await warnIfUnserved(queue, notify);
    await Promise.all(submitted.filter(({ name }) => !results.has(name)).map(poll));
  }
  const repos = submitted.map(({ name }) => name);
  const [failed, ...others] = repos.filter((repo) => !results.get(repo)?.report);
  if (failed === undefined) return repos.flatMap((repo) => results.get(repo)?.report?.repos ?? []);
  const more = others.length > 0 ? ` These failed too, and "vital status" says why: ${others.join(", ")}.` : "";
  throw new VitalError("failure", `${failed} was not indexed: ${results.get(failed)?.cause}${more}`);
}
