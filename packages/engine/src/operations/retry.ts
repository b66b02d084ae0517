import { VitalError } from "@vital/model";
import type { Queued } from "../api.ts";
import { operation } from "../operation.ts";
import { withQueue } from "../queueing.ts";
import { request, texts } from "../schemas.ts";

export const retryOperation = operation({
  summary: "Queues again the requests that failed.",
  input: request({ repos: texts.default([]) }),
  run: ({ repos }, environment): Promise<Queued> =>
    withQueue(environment, async (queue) => {
      const failures = await queue.failures();
      const unknown = repos.find((repo) => !failures.some(({ name }) => name === repo));
      if (unknown !== undefined) {
        throw new VitalError("usage", `No request for "${unknown}" has failed. "vital status" lists those that have.`);
      }
      const chosen = failures.filter(({ name }) => repos.length === 0 || repos.includes(name));
      for (const failure of chosen) await queue.submit(failure);
      return { queued: chosen.map(({ name, source }) => ({ name, source })) };
    }),
});
