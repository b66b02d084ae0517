// Reads the repos' stored inventories, as uses of packages.
import { ECOSYSTEMS, type Ecosystem } from "@vital/languages/profiles";
import {
  bucketOf,
  type Declared,
  distinct,
  folderOf,
  getOrCreate,
  groupBy,
  type InEcosystem,
  type Installed,
  type InventoryParts,
  type Ledger,
  packageKey,
  type RepoOrigin,
} from "@vital/model";
import type { PackageUse, VersionGaps } from "./results.ts";

export const MOST_LISTED = 100;

export type Overview = InventoryParts["overview"];

/** An indexed library, with what a revision is compared with. */
export type Published = Overview["libraries"][number] & { repo: string; commit: string | null; tags: string[] };

const BY_NAME = new Map(ECOSYSTEMS.map((ecosystem) => [ecosystem.name, ecosystem]));

export const ecosystemNamed = (name: string): Ecosystem => BY_NAME.get(name) as Ecosystem;

export const spellingOf = ({ ecosystem, name }: InEcosystem<{ name: string }>): string =>
  ecosystemNamed(ecosystem).normalize?.(name) ?? name;

/** Those that have this name, or if none has, those whose name may mean the same library. */
export function withName<T extends InEcosystem<{ name: string }>>(items: T[], name: string): T[] {
  const same = items.filter((item) => spellingOf(item) === spellingOf({ ...item, name }));
  return same.length > 0 ? same : items.filter((item) => isAlike(item, name));
}

export const isAlike = (item: InEcosystem<{ name: string }>, name: string): boolean =>
  spellingOf(item) === spellingOf({ ...item, name }) ||
  ecosystemNamed(item.ecosystem).isAlike?.(item.name, name) === true;

export const overviewsOf = async (repos: string[], ledger: Ledger): Promise<Map<string, Overview>> =>
  new Map((await ledger.inventories(repos, ["overview"])).map(({ repo, value }) => [repo, value]));

export const librariesOf = ({ name: repo, commit }: RepoOrigin, overview: Overview | undefined): Published[] =>
  overview?.libraries.map((library) => ({ ...library, repo, commit, tags: overview.tags })) ?? [];

export function gapsIn(
  repos: string[],
  overviews: Map<string, Overview>,
  matters = (_file: string): boolean => true,
): VersionGaps {
  const unread = repos.flatMap(
    (repo) => overviews.get(repo)?.unread.map(({ file, reason }) => ({ repo, file, reason })) ?? [],
  );
  const kept = unread.filter(({ file }) => matters(file));
  return {
    unread: kept.slice(0, MOST_LISTED),
    unreadCount: kept.length,
    unreadRepos: repos.filter((repo) => !overviews.has(repo)),
  };
}

const sourceOf = ({ revision, isLocal }: Installed): Pick<PackageUse, "revision" | "isLocal"> => ({
  ...(revision && { revision }),
  ...(isLocal && { isLocal }),
});

function declaredUse(repo: string, declared: InEcosystem<Declared>): PackageUse {
  const { ecosystem, name, project, file, range, locked, isIndirect } = declared;
  const version = locked ? locked.version : ecosystemNamed(ecosystem).exactRange.exec(range ?? "")?.[1];
  return {
    ...{ ecosystem, name, repo, project, file, declared: range ?? null, version: version ?? null },
    ...sourceOf(locked ?? declared),
    ...(locked && locked.file !== file && { lockFile: locked.file }),
    ...(isIndirect && { isIndirect }),
  };
}

/**
 * The uses in these repos of every package whose name is like one of these, by `packageKey`. Each package of a lock file
 * is among them, whether or not a manifest states it too.
 */
export async function usesOf(names: string[], repos: string[], ledger: Ledger): Promise<Map<string, PackageUse[]>> {
  const keys = new Set(names.map(packageKey));
  // Most names are in the lock files of many repos.
  const known = new Map<string, boolean>();
  const isWanted = (name: string): boolean => getOrCreate(known, name, () => keys.has(packageKey(name)));
  const uses: PackageUse[][] = [];
  // One at a time, so that the lock files of all repos are never held at once.
  for (const bucket of distinct(names.map(bucketOf))) {
    for (const { repo, value } of await ledger.inventories(repos, [bucket])) {
      uses.push(value.declared.filter(({ name }) => isWanted(name)).map((declared) => declaredUse(repo, declared)));
      for (const { ecosystem, file, packages } of value.locks) {
        const locked = packages.filter(([name]) => isWanted(name));
        uses.push(
          locked.map(([name, stated]) => {
            const installed = typeof stated === "string" ? { version: stated } : stated;
            const place = { ecosystem, name, repo, project: folderOf(file), file };
            return {
              ...place,
              declared: null,
              version: installed.version ?? null,
              ...sourceOf(installed),
              isIndirect: true,
            };
          }),
        );
      }
    }
  }
  return groupBy(uses.flat(), ({ name }) => packageKey(name));
}

/** Leaves out what a lock file has only because a manifest asks for it, since that manifest's use says so. */
export function withoutRepeats(uses: PackageUse[]): PackageUse[] {
  const idOf = (use: PackageUse, file: string): string =>
    JSON.stringify([use.repo, file, spellingOf(use), use.version, use.revision]);
  const stated = new Set(uses.flatMap((use) => (use.lockFile ? idOf(use, use.lockFile) : [])));
  return uses.filter((use) => use.lockFile || !use.isIndirect || !stated.has(idOf(use, use.file)));
}
