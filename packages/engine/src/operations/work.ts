import { ALL_REPOS } from "@vital/model";
import { serve } from "@vital/queue";
import { operation } from "../operation.ts";
import { queueSettings } from "../queueing.ts";
import { count, onNotice, request, signal } from "../schemas.ts";

/** While one repo is fetched or waits for its turn to write, another can be worked on. */
const DEFAULT_CONCURRENCY = 2;

export const workOperation = operation({
  summary: "Serves the queue until it is stopped.",
  input: request({ signal, concurrency: count.default(DEFAULT_CONCURRENCY), onNotice }),
  async run({ signal, concurrency, onNotice: log = () => {} }, environment): Promise<void> {
    const settings = await queueSettings(environment);
    // A worker that cannot use the store would only fail other workers' jobs.
    await environment.store.read(ALL_REPOS, async () => {});
    await serve(environment.store, { ...settings, concurrency, signal, log });
  },
});
