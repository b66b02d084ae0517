import { indexRepos } from "@vital/ingest";
import { type IndexReport, VitalError } from "@vital/model";
import { operation } from "../operation.ts";
import { repoRequests } from "../repo-requests.ts";
import { flag, onProgress, request, sourceFields } from "../schemas.ts";

export const indexOperation = operation({
  summary: "Adds or refreshes repos.",
  input: request({ ...sourceFields, queue: flag, onProgress }),
  async run(input, environment): Promise<IndexReport> {
    if (input.queue) return (await import("./enqueue.ts")).indexThroughQueue(input, environment);
    if (input.every !== undefined) throw new VitalError("usage", "Only workers keep a schedule. Add --queue.");
    return indexRepos(environment.store, await repoRequests(input, environment), { onProgress: input.onProgress });
  },
});
