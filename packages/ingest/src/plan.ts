import type { Tree } from "@vital/git";
import { EXTRACTOR_VERSION, isReadAlike } from "@vital/languages";
import { containerOf } from "@vital/languages/profiles";
import type { FileState, Ledger, Refusal, RepoRecord } from "@vital/model";
import type { Discovery, FoundFile } from "./discover/discover.ts";
import type { Task } from "./extract/task.ts";
import { timesAsLong } from "./limits.ts";
import { isOutdated } from "./outdated.ts";
import type { RepoSettings } from "./request.ts";

export interface Plan {
  stored: FileState[];
  /** The stored files that need not be read again. */
  kept: FileState[];
  refused: Refusal[];
  tasks: Task[];
}

export interface PlanSettings {
  timeLimitMs: number;
  /**
   * Whether to do only what changed files call for. Otherwise the stored text is checked for damage, and files that
   * were refused for a cause that may pass are tried again.
   */
  changesOnly: boolean;
}

/** A new extractor version tries refused files again. */
export const refusalStamp = (stamp: string): string => stamp && `${stamp}:${EXTRACTOR_VERSION}`;

/** What, beside its bytes, decides what is stored of a file. */
const circumstancesOf = ({ encoding, marks }: FoundFile, limit: number | undefined): string =>
  (encoding ? `:${encoding}` : "") +
  (marks ? `:${marks.generated}:${marks.vendored}` : "") +
  (limit ? `:${limit}` : "");

/** The state, if its facts are good for this file as long as the text is the same. */
export function usableState(state: FileState | undefined, { path, language }: FoundFile): FileState | undefined {
  const isAlike = state && (containerOf(path) !== undefined || isReadAlike(state.language, language));
  return isAlike && !isOutdated(state) ? state : undefined;
}

/** Keeps what is certainly as it was, and makes a task of the rest. */
export async function planRefresh(
  repo: RepoSettings,
  { root, isCommit }: Pick<Tree, "root" | "isCommit">,
  found: Discovery,
  earlier: RepoRecord | undefined,
  ledger: Ledger,
  { timeLimitMs, changesOnly }: PlanSettings,
): Promise<Plan> {
  const stored = await ledger.fileStates(repo.name);
  const { redact = true, maxFileBytes } = repo;
  const states = new Map(redact === (earlier?.redact ?? true) ? stored.map((state) => [state.path, state]) : []);
  for (const path of changesOnly ? [] : await ledger.damagedIn(repo.name)) states.delete(path);
  const stillValid = earlier?.refused.filter(({ retry }) => changesOnly || !retry);
  const refusals = new Map(stillValid?.map((refusal) => [refusal.path, refusal]));
  const plan: Plan = { stored, kept: [], refused: [], tasks: [] };
  for (const file of found.files) {
    // A blob's id is the same in every worker's clone, as a file's times are not.
    const ofBytes = (isCommit && file.blob) || file.stamp;
    const isContainer = containerOf(file.path) !== undefined;
    const stamp = ofBytes && ofBytes + circumstancesOf(file, isContainer ? maxFileBytes : undefined);
    const refusal = refusals.get(file.path);
    const known = usableState(states.get(file.path), file);
    if (stamp && known?.stamp === stamp) plan.kept.push(known);
    else if (stamp && refusal?.stamp === refusalStamp(stamp)) plan.refused.push(refusal);
    else {
      const limits = { maxFileBytes, timeLimitMs: timeLimitMs * timesAsLong(Math.min(file.size, maxFileBytes ?? 0)) };
      plan.tasks.push({ ...file, stamp, repo: repo.name, root, known, redact, ...limits });
    }
  }
  // Largest first, so that no thread is left with a big file at the end.
  plan.tasks.sort((a, b) => b.size - a.size);
  return plan;
}
