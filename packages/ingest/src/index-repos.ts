import { existsSync } from "node:fs";
import { type Draft, type RepoRecord, type Store, unknownRepo, VitalError } from "@vital/model";
import { changedKeys, NO_REPO, shapeOf } from "./changes.ts";
import { ExtractionPool } from "./extract/extraction-pool.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { type Refresh, type RefreshSettings, refreshRepo } from "./refresh-repo.ts";
import type { IndexReport, Progress, RepoRequest } from "./report.ts";
import { resolveChanges } from "./resolve-changes.ts";

interface IndexSettings {
  /** What to index if no repo is requested and the store has none. */
  fallback?: RepoRequest;
  /** Replaces the patterns that these repos were last indexed with. */
  excludes?: string[];
  timeLimitMs?: number;
  onProgress?(progress: Progress): void;
}

/** Adds or refreshes the requested repos, or else all of them, in one write. */
export function indexRepos(store: Store, requests: RepoRequest[], settings: IndexSettings = {}): Promise<IndexReport> {
  const { fallback, excludes, timeLimitMs = PARSE_TIME_LIMIT_MS, onProgress = () => {} } = settings;
  return store.write(async (draft) => {
    const records = new Map((await draft.repoRecords()).map((record) => [record.name, record]));
    const stored = [...records.values()].map(({ name, source }) => ({ name, source, replaces: false }));
    const chosen = [requests, stored, fallback ? [fallback] : []].find((list) => list.length > 0) ?? [];
    for (const request of chosen) checkSource(request, records.get(request.name));

    const refreshes = await refreshAll(chosen, records, excludes, { draft, timeLimitMs, onProgress });
    const parsed = [...refreshes].flatMap(([repo, refresh]) => refresh.parsed.map((path) => ({ repo, path })));
    await resolveChanges(
      draft,
      parsed,
      [...refreshes.values()].flatMap((refresh) => refresh.changedKeys),
      onProgress,
    );
    return report(refreshes, draft);
  });
}

export function removeRepo(store: Store, name: string): Promise<void> {
  return store.write(async (draft) => {
    const records = await draft.repoRecords();
    const record = records.find((candidate) => candidate.name === name);
    if (!record) throw unknownRepo(name, records);
    const states = await draft.fileStates(name);
    await draft.removeFiles(
      name,
      states.map(({ path }) => path),
    );
    await draft.removeRepo(name);
    await resolveChanges(draft, [], changedKeys(name, shapeOf(record, states), NO_REPO), () => {});
  });
}

function checkSource({ name, source, replaces }: RepoRequest, earlier: RepoRecord | undefined): void {
  if (earlier && earlier.source !== source && !replaces) {
    throw new VitalError(
      "usage",
      `The name "${name}" is taken by ${earlier.source}. Give OTHER-NAME=${source} to add this one, or ${name}=${source} to replace that.`,
    );
  }
  if (!existsSync(source)) {
    throw new VitalError(
      "failure",
      `The folder of "${name}" is gone: ${source}. Run "vital index ${name}=NEW-PATH" if it moved, or "vital remove ${name}".`,
    );
  }
}

async function refreshAll(
  requests: RepoRequest[],
  records: Map<string, RepoRecord>,
  excludes: string[] | undefined,
  settings: Omit<RefreshSettings, "pool">,
): Promise<Map<string, Refresh>> {
  const pool = new ExtractionPool();
  const refreshes = new Map<string, Refresh>();
  try {
    for (const { name, source } of requests) {
      const earlier = records.get(name);
      const repo = { name, source, excludes: excludes ?? earlier?.excludes ?? [] };
      refreshes.set(name, await refreshRepo(repo, earlier, { ...settings, pool }));
    }
  } finally {
    await pool.close();
  }
  return refreshes;
}

async function report(refreshes: Map<string, Refresh>, draft: Draft): Promise<IndexReport> {
  const summaries = new Map((await draft.repos()).map((summary) => [summary.name, summary]));
  return {
    repos: [...refreshes].map(([name, { parsed, removed, skipped, unsupported }]) => {
      const { commit = null, files = 0, objects = 0 } = summaries.get(name) ?? {};
      return { name, commit, files, parsed: parsed.length, removed, objects, skipped, unsupported };
    }),
  };
}
