// Whether a repo's folder differs from the store. Every query asks, so it loads no language.

import { readdirSync } from "node:fs";
import { findCommit, readCheckout, workingTreeAround } from "@vital/git";
import { type RepoRecord, VitalError } from "@vital/model";
import { matchesStamp, statusesIn } from "./discover/stamps.ts";
import { walk } from "./discover/walk.ts";
import { isOutdated } from "./outdated.ts";

/** For a repo whose folder is here. Throws if an automatic refresh would lose data. */
export async function mayHaveDrifted(record: RepoRecord): Promise<boolean> {
  const { source, ref, commit, excludes } = record;
  // A new release may read files that the last did not.
  const stamp = isOutdated(record) ? undefined : record.stamp;
  if (ref) return ((await findCommit(source, ref)) ?? commit) !== commit;
  const checkout = await readCheckout(source);
  const listing = checkout ?? walk(source);
  if (stamp && matchesStamp(source, listing, statusesIn(source, excludes, listing), stamp)) return false;
  // As a plain folder it would lose its commit, and gain the files that only git knows to ignore.
  if (commit && !checkout && workingTreeAround(source)) {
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
