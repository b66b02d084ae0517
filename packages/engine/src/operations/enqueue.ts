import type { IndexReport, Progress } from "@vital/ingest";
import { follow, type RefreshQueue, warnIfUnserved } from "@vital/queue";
import type { Queued } from "../api.ts";
import type { Environment } from "../environment.ts";
import { operation } from "../operation.ts";
import { queueSettings, withQueue } from "../queueing.ts";
import { repoRequests, type Wanted } from "../repo-requests.ts";
import { request, type SourceFields, sourceFields } from "../schemas.ts";

export const enqueueOperation = operation({
  input: request(sourceFields),
  run: (input, environment): Promise<Queued> =>
    enqueue(input, environment, async (queue, _, requests) => {
      await warnIfUnserved(queue, input.onNotice);
      return { queued: requests.map(({ name, source }) => ({ name, source })) };
    }),
});

export function indexThroughQueue(
  input: SourceFields & { onProgress?: (progress: Progress) => void },
  environment: Environment,
): Promise<IndexReport> {
  return enqueue(input, environment, (queue, serials) => follow(queue, serials, input));
}

async function enqueue<T>(
  input: SourceFields,
  environment: Environment,
  then: (queue: RefreshQueue, serials: Map<string, number>, requests: Wanted[]) => Promise<T>,
): Promise<T> {
  // A call that cannot use a queue is told so before anything else.
  await queueSettings(environment);
  const requests = await repoRequests(input, environment);
  return withQueue(environment, async (queue) => {
    for (const wanted of requests) await queue.check(wanted);
    const serials = new Map<string, number>();
    for (const { login, every, ...wanted } of requests) {
      if (login) input.onNotice?.(`${wanted.name}: the login in its URL is not queued. Workers use their own.`);
      serials.set(wanted.name, await queue.submit(wanted));
      if (every !== undefined) await queue.schedule(wanted.name, every);
    }
    return then(queue, serials, requests);
  });
}
