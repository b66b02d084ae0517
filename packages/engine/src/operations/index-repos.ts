import { indexRepos, storedRepos } from "@vital/ingest";
import { type IndexReport, VitalError } from "@vital/model";
import { seedChooser } from "../choose-seed.ts";
import { operation } from "../operation.ts";
import { notesOnFolder } from "../project.ts";
import { repoRequests } from "../repo-requests.ts";
import { flag, onProgress, request, sourceFields } from "../schemas.ts";
import { notesOnNewStore } from "../worktree-store.ts";

export const indexOperation = operation({
  summary: "Adds or refreshes repos.",
  input: request({ ...sourceFields, queue: flag, onProgress }),
  async run(input, environment): Promise<IndexReport> {
    const { onProgress } = input;
    if (input.queue) return (await import("./enqueue.ts")).indexThroughQueue(input, environment);
    if (input.every !== undefined)
      throw new VitalError("usage", "Only workers can refresh on a schedule. Add --queue.");
    const isFirst = !(await environment.store.exists());
    const report = await indexRepos(environment.store, await repoRequests(input, environment), {
      onProgress,
      chooseSeed: seedChooser(environment),
    });
    // With no source, the user may have meant this folder, so warn if it is not indexed.
    const isOfAll = input.sources.length === 0 && !input.repos;
    const repos = isFirst || isOfAll ? await storedRepos(environment.store) : [];
    for (const note of isFirst ? notesOnNewStore(repos, environment) : []) input.onNotice?.(note);
    for (const note of isOfAll ? await notesOnFolder(repos, environment) : []) input.onNotice?.(note);
    return report;
  },
});

export const refreshOperation = operation({
  summary: "Indexes only the files that changed. A watcher calls it after every edit.",
  input: request({ ...sourceFields, onProgress }),
  run: async ({ onProgress, ...input }, environment): Promise<IndexReport> =>
    indexRepos(environment.store, await repoRequests(input, environment), {
      changesOnly: true,
      onProgress,
      chooseSeed: seedChooser(environment),
    }),
});
