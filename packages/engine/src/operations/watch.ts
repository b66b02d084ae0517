import { descendantsOf } from "@vital/ingest";
import { type IndexReport, PartlyIndexed, type Progress, type RepoRecord } from "@vital/model";
import { AutoIndexer } from "@vital/watch";
import { listRecords, storeFolderOf } from "../auto-indexing.ts";
import { operation } from "../operation.ts";
import { listener, onProgress, request, signal, sourceFields } from "../schemas.ts";
import { indexOperation, refreshOperation } from "./index-repos.ts";

const { sources, exclude, include, maxFileSize, ref, onNotice } = sourceFields;

export const watchOperation = operation({
  summary: "Indexes repos, and then follows their edits, branch switches and pulls until it is stopped.",
  input: request({
    sources,
    exclude,
    include,
    maxFileSize,
    ref,
    signal,
    onNotice,
    onProgress,
    onReport: listener<IndexReport>(),
  }),
  async run({ sources, signal, onReport, onNotice, onProgress, ...settings }, environment): Promise<void> {
    const index = (which: { sources: string[]; repos?: string[] }): Promise<IndexReport> => {
      const reportOrStop = (progress: Progress): void => {
        signal.throwIfAborted();
        onProgress?.(progress);
      };
      const { run } = which.repos ? refreshOperation : indexOperation;
      return run({ ...which, ...settings, onProgress: reportOrStop }, environment);
    };

    // The first index is not retried, because its failure most likely means a wrong call. Partial success is enough.
    const first = await index({ sources }).catch((error) => {
      if (signal.aborted) return undefined;
      if (!(error instanceof PartlyIndexed)) throw error;
      onNotice?.(error.message);
      return error.report;
    });
    if (!first) return;
    onReport?.(first);
    const wantedAmong = (records: RepoRecord[]): RepoRecord[] => {
      const names = first.repos.flatMap(({ name, parent }) => (parent ? [] : name));
      const given = records.filter(({ name }) => names.includes(name));
      return sources.length === 0 ? records : [...given, ...descendantsOf(names, records)];
    };
    const autoIndexer = new AutoIndexer({
      firstIndex: async () => ((await environment.store.exists()) ? { repos: [], undecided: [] } : index({ sources })),
      list: () => listRecords(environment).then((records) => records && wantedAmong(records)),
      refresh: (repos) => () => index({ sources: [], repos }),
      storeFolder: storeFolderOf(environment),
      onRun({ error }, report): void {
        if (report) onReport?.(report);
        else if (!signal.aborted) onNotice?.(`The index is behind, and will be tried again: ${error}`);
      },
      onNotice,
    });
    const running = autoIndexer.run(signal);
    if (await autoIndexer.waitUntilUpToDate(signal)) onNotice?.(watchingNotice(autoIndexer.activity.watching));
    await running;
  },
});

const watchingNotice = (repos: string[]): string =>
  repos.length > 0
    ? `Watching ${repos.join(", ")}.`
    : 'No repo has a folder on this machine, so none is watched. For a URL, use "--queue --every".';
