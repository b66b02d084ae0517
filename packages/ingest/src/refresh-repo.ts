import type { Tree } from "@vital/git";
import { type RepoRecord, type Skipped, skippedIn } from "@vital/model";
import { applyPlan, type Change, type WriteSettings } from "./apply-plan.ts";
import type { Discovery } from "./discover/discover.ts";
import { planRefresh } from "./plan.ts";
import type { RepoSettings } from "./request.ts";

export interface Refresh extends Change {
  removed: number;
  skipped: Skipped[];
  unsupported: number;
}

/** Makes the store hold what the tree does, but for its edges. */
export async function refreshRepo(
  repo: RepoSettings,
  tree: Tree,
  found: Discovery,
  earlier: RepoRecord | undefined,
  settings: WriteSettings,
): Promise<Refresh> {
  const plan = await planRefresh(repo, tree, found, earlier, settings.draft, settings);
  const { commit, remote, prefix, manifests, unsupported } = found;
  const record = {
    ...repo,
    commit,
    remote,
    prefix,
    manifests,
    skipped: found.skipped,
    stamp: tree.isCommit ? undefined : found.stamp,
  };
  const change = await applyPlan(record, plan, earlier, settings);
  return { ...change, skipped: skippedIn({ ...record, refused: plan.repoFiles.refused }), unsupported };
}
