// Whether a repo's folder differs from the store. Every query asks, so it loads no language.

import { readdirSync } from "node:fs";
import { findCommit, tagsStampOf, workingTreeAround } from "@vital/git";
import { type RepoRecord, VitalError } from "@vital/model";
import { listFolder } from "./discover/list-folder.ts";
import { reasonNotToNest } from "./discover/nested-checkouts.ts";
import { Includes } from "./discover/patterns.ts";
import { matchesStamp, statusesIn } from "./discover/stamps.ts";
import { isOutdated } from "./outdated.ts";

/** For a repo whose folder is here. Throws if an automatic refresh would lose data. */
export async function mayHaveDrifted(record: RepoRecord): Promise<boolean> {
  const { source, ref, commit, excludes } = record;
  // A new release may read files that the last did not.
  const stamp = isOutdated(record) ? undefined : record.stamp;
  if (ref) return ((await findCommit(source, ref)) ?? commit) !== commit;
  // It is no longer a checkout, and its parent's refresh will remove it.
  if (record.parent && reasonNotToNest(source)) return true;
  if (record.tagsStamp && record.tagsStamp !== tagsStampOf(source)) return true;
  const listing = await listFolder(source, new Includes(record.includes));
  if (stamp && matchesStamp(source, listing, statusesIn(source, excludes, listing), stamp)) return false;
  // As a plain folder it would lose its commit, and gain the files that only git knows to ignore.
  if (commit && !listing.checkout && workingTreeAround(source)) {
    throw new VitalError("failure", `git cannot read ${source}. Run "git status" there to see why.`);
  }
  if (readdirSync(source).length === 0) {
    throw new VitalError(
      "failure",
      `${source} is empty, as if it were not mounted. Mount it, or run "vital index" if it is meant to be empty.`,
    );
  }
  return true;
}
