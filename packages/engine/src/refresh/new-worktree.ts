// A query in a worktree passes over the store above it, and so must first make the worktree's own.
import type { Environment } from "../environment.ts";
import { newWorktreeFolders } from "../worktree-store.ts";

/** It leaves the configuration's other repos to `index`, because a query never fetches. */
export async function indexNewWorktree(environment: Environment): Promise<void> {
  const { refresh, chosenBy, store } = environment;
  const sources = refresh && chosenBy === "nearest" && !(await store.exists()) ? newWorktreeFolders(environment) : [];
  if (sources.length === 0) return;
  const { refreshOperation } = await import("../operations/index-repos.ts");
  await refreshOperation.run({ sources, onProgress: refresh?.onProgress }, environment);
}
