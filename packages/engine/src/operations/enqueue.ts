import { undecidedPackages, unknownServices } from "@vital/ingest";
import { ALL_REPOS, type IndexReport, type Progress } from "@vital/model";
import { follow, type RefreshQueue, type Submitted, warnIfUnserved } from "@vital/queue";
import type { Queued } from "../api.ts";
import type { Environment } from "../environment.ts";
import { operation } from "../operation.ts";
import { withQueue } from "../queueing.ts";
import { repoRequests } from "../repo-requests.ts";
import { request, type SourceFields, sourceFields } from "../schemas.ts";

export const enqueueOperation = operation({
  summary: "Asks workers to index repos, and does not wait for them.",
  input: request(sourceFields),
  run: (input, environment): Promise<Queued> =>
    withQueue(environment, async (queue) => {
      const submitted = await submitAll(input, environment, queue);
      await warnIfUnserved(queue, input.onNotice);
      return { queued: submitted.map(({ name, source }) => ({ name, source })) };
    }),
});

export async function indexThroughQueue(
  input: SourceFields & { onProgress?: (progress: Progress) => void },
  environment: Environment,
): Promise<IndexReport> {
  const repos = await withQueue(environment, async (queue) =>
    follow(queue, await submitAll(input, environment, queue), input),
  );
  // Asked now, because each job's own report knows only the repos that were published before it.
  return environment.store.read(ALL_REPOS, async (snapshot) => {
    const unknown = unknownServices(await snapshot.repoRecords());
    return {
      repos,
      undecided: await undecidedPackages(snapshot),
      ...(unknown.length > 0 && { unknownServices: unknown }),
    };
  });
}

async function submitAll(input: SourceFields, environment: Environment, queue: RefreshQueue): Promise<Submitted[]> {
  const submitted: Submitted[] = [];
  for (const { login, every, ...wanted } of await repoRequests(input, environment, await queue.unfinished())) {
    if (login) input.onNotice?.(`${wanted.name}: the login in its URL is not queued. Workers use their own.`);
    submitted.push(await queue.submit(wanted));
    if (every !== undefined) await queue.schedule(wanted.name, every);
  }
  return submitted;
}
