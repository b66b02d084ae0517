import { type IndexReport, messageOf, type Progress, sum } from "@vital/model";
import type { Activity, Run } from "./results.ts";

const RUNS_KEPT = 20;

export type Indexing = (onProgress: (progress: Progress) => void) => Promise<IndexReport>;

export interface JournalListeners {
  /** Is told of each run that changed something, and of each new cause of failure. */
  onRun?(run: Run, report?: IndexReport): void;
  onProgress?(progress: Progress): void;
}

/** What is being indexed, and what was. */
export class Journal {
  running: Activity["running"] = null;
  readonly runs: Run[] = [];
  readonly #listeners: JournalListeners;
  readonly #commits = new Map<string, string | null>();

  constructor(listeners: JournalListeners) {
    this.#listeners = listeners;
  }

  async record(repos: string[], indexing: Indexing): Promise<Run> {
    const started = performance.now();
    const running: Activity["running"] = { repos, progress: null };
    this.running = running;
    const outcome = await indexing((progress) => {
      running.progress = progress;
      this.#listeners.onProgress?.(progress);
    }).catch(messageOf);
    this.running = null;

    const [report, error] = typeof outcome === "string" ? [undefined, outcome] : [outcome, null];
    const indexed = report?.repos ?? [];
    const run = {
      repos: report ? indexed.map(({ name }) => name) : repos,
      at: new Date().toISOString(),
      seconds: Math.round(performance.now() - started) / 1000,
      parsed: sum(indexed.map(({ parsed }) => parsed)),
      removed: sum(indexed.map(({ removed }) => removed)),
      error,
    };
    const hasMoved = indexed.some(({ name, commit }) => this.#commits.has(name) && this.#commits.get(name) !== commit);
    for (const { name, commit } of indexed) this.#commits.set(name, commit);
    const isNews = run.parsed + run.removed > 0 || hasMoved || error !== (this.runs[0]?.error ?? null);
    if (isNews) {
      this.runs.unshift(run);
      this.runs.splice(RUNS_KEPT);
      this.#listeners.onRun?.(run, report);
    }
    return run;
  }
}
