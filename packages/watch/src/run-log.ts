import { type IndexReport, messageOf, type Progress, sum } from "@vital/model";
import type { Activity, Run } from "./results.ts";

const RUNS_KEPT = 20;

export type IndexTask = (onProgress: (progress: Progress) => void) => Promise<IndexReport>;

export interface RunListeners {
  /** Called for each run that changed something, and for each new error. */
  onRun?(run: Run, report?: IndexReport): void;
}

/** The index run that is in progress, and the last few that finished. */
export class RunLog {
  running: Activity["running"] = null;
  readonly runs: Run[] = [];
  readonly #listeners: RunListeners;
  readonly #commits = new Map<string, string | null>();

  constructor(listeners: RunListeners) {
    this.#listeners = listeners;
  }

  async record(repos: string[], task: IndexTask): Promise<Run> {
    const started = performance.now();
    const running: Activity["running"] = { repos, progress: null };
    this.running = running;
    const outcome = await task((progress) => {
      running.progress = progress;
    }).catch(messageOf);
    this.running = null;

    const [report, error] = typeof outcome === "string" ? [undefined, outcome] : [outcome, null];
    const indexed = report?.repos ?? [];
    const copied = sum(indexed.map(({ copiedFrom, files, parsed }) => (copiedFrom ? files - parsed : 0)));
    const run = {
      repos: report ? indexed.map(({ name }) => name) : repos,
      at: new Date().toISOString(),
      seconds: Math.round(performance.now() - started) / 1000,
      parsed: sum(indexed.map(({ parsed }) => parsed)),
      ...(copied > 0 && { copied }),
      removed: sum(indexed.map(({ removed }) => removed)),
      error,
    };
    const hasNewCommit = indexed.some(
      ({ name, commit }) => this.#commits.has(name) && this.#commits.get(name) !== commit,
    );
    for (const { name, commit } of indexed) this.#commits.set(name, commit);
    const hasChanged = run.parsed + copied + run.removed > 0 || report?.removedRepos !== undefined;
    const isWorthReporting = hasChanged || hasNewCommit || error !== (this.runs[0]?.error ?? null);
    if (isWorthReporting) {
      this.runs.unshift(run);
      this.runs.splice(RUNS_KEPT);
      this.#listeners.onRun?.(run, report);
    }
    return run;
  }
}
