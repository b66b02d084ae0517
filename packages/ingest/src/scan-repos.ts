// Refreshes repos from the outside in, so that each checkout is known to be a repo, or gone, before its turn.
import { sep } from "node:path";
import type { Tree } from "@vital/git";
import { inBatches, type RepoRecord } from "@vital/model";
import { type Discovery, discover } from "./discover/discover.ts";
import { descendantsOf, type Nesting, nestingOf } from "./nested-repos.ts";
import { ownSettings, type RepoSettings, workingTree } from "./request.ts";

/** After one edit in a large workspace, waiting for git to list each repo is most of what an index does. */
const REPOS_SCANNED_AT_ONCE = 4;

export interface OpenRepo {
  repo: RepoSettings;
  tree: Tree;
}

export interface ScannedRepo extends OpenRepo {
  earlier: RepoRecord | undefined;
  found: Discovery & Pick<Nesting, "nested" | "leftOut">;
}

/**
 * Gives each of these repos with its files, and then the repos inside them. With `changesOnly`, those only if they are
 * new or have new settings, since each is compared with its own folder. It returns the stored repos that have gone.
 */
export async function scanRepos(
  wanted: OpenRepo[],
  records: RepoRecord[],
  changesOnly: boolean,
  work: (scanned: ScannedRepo) => Promise<void>,
): Promise<RepoRecord[]> {
  const stored = new Map(records.map((record) => [record.name, record]));
  const known = new Map([...records, ...wanted.map(({ repo }) => repo)].map((repo) => [repo.name, repo]));
  const pending = new Map(wanted.map((open) => [open.repo.name, open]));
  const forget = (repos: RepoSettings[]): void => {
    for (const { name } of repos) for (const map of [known, pending]) map.delete(name);
  };
  // A checkout that is asked for under another name is no longer needed under the one that it was given.
  const isTakenOver = ({ parent, source }: RepoSettings): boolean =>
    parent !== undefined && wanted.some(({ repo }) => !repo.parent && !repo.ref && repo.source === source);
  forget([...known.values()].filter(isTakenOver));

  while (pending.size > 0) {
    for (const batch of inBatches(outermost([...pending.values()]), REPOS_SCANNED_AT_ONCE)) {
      const scans = await Promise.all(batch.map(async (open) => [open, await discover(open.tree, open.repo)] as const));
      for (const [{ repo, tree }, found] of scans) {
        const earlier = stored.get(repo.name);
        const { children, skipped, ...nesting } = nestingOf(
          repo,
          found.checkouts,
          [...known.values()],
          earlier?.leftOut,
        );
        pending.delete(repo.name);
        for (const child of children) {
          const before = known.get(child.name);
          const isSame = before && JSON.stringify(ownSettings(before)) === JSON.stringify(child);
          if (!changesOnly || !isSame) pending.set(child.name, { repo: child, tree: workingTree(child.source) });
          known.set(child.name, child);
        }
        const names = new Set(children.map(({ name }) => name));
        const gone = [...known.values()].filter(({ name, parent }) => parent === repo.name && !names.has(name));
        forget([
          ...gone,
          ...descendantsOf(
            gone.map(({ name }) => name),
            [...known.values()],
          ),
        ]);
        await work({ repo, tree, earlier, found: { ...found, ...nesting, skipped: [...found.skipped, ...skipped] } });
      }
    }
  }
  return records.filter(({ name }) => !known.has(name));
}

function outermost(pending: OpenRepo[]): OpenRepo[] {
  const isInside = ({ parent, source }: RepoSettings): boolean =>
    parent !== undefined && pending.some(({ repo }) => source.startsWith(repo.source + sep));
  return pending.filter(({ repo }) => !isInside(repo));
}
