// Brings a repo's inventory up to date. Files are read again only if one has changed, and git runs only if the commit or a tag has.
import { localTags, tagsStampOf } from "@vital/git";
import { EXTRACTOR_VERSION } from "@vital/languages/version";
import {
  BUCKETS,
  type Bucket,
  bucketOf,
  type Draft,
  getOrCreate,
  groupBy,
  hashText,
  type InventoryParts,
} from "@vital/model";
import { isOutdated } from "../outdated.ts";
import type { ScannedRepo } from "../scan-repos.ts";
import { InputFiles } from "./inputs.ts";
import { type Packages, readPackages } from "./read-packages.ts";
import { releasesOf, statedVersion } from "./releases.ts";

type Overview = InventoryParts["overview"];
type WithoutReleases = Omit<Overview, "libraries" | "tags"> & Pick<Packages, "libraries">;

/** Gives the stamp of the repo's tags, if a change of them would call for a refresh. */
export async function recordInventory(scanned: ScannedRepo, draft: Draft): Promise<string | undefined> {
  const { repo, tree, found } = scanned;
  const files = new InputFiles(tree, found);
  const [{ value: stored } = { value: undefined }] = await draft.inventories([repo.name], ["inputs"]);
  const tagsStamp = found.commit && !tree.tags && files.packagePaths.length > 0 ? tagsStampOf(repo.source) : undefined;
  const origin = tagsStamp || tree.tags ? [found.commit, found.prefix, tagsStamp, [...(tree.tags ?? [])]] : [];
  const releasesStamp = hashText(JSON.stringify(origin));
  const isCurrent = stored !== undefined && !isOutdated(stored) && files.changedSince(stored).length === 0;
  if (!isCurrent || stored.releasesStamp !== releasesStamp) {
    const [kept] = isCurrent ? await draft.inventories([repo.name], ["overview"]) : [];
    if (!kept) files.reset();
    const overview = kept?.value ?? (await storePackages(repo.name, await readPackages(files), draft));
    await draft.putInventory(repo.name, [["overview", await withReleases(overview, scanned)]]);
  }
  const inputs = { extractor: EXTRACTOR_VERSION, files: files.states(), releasesStamp };
  if (JSON.stringify(inputs) !== JSON.stringify(stored)) await draft.putInventory(repo.name, [["inputs", inputs]]);
  return tagsStamp;
}

async function storePackages(repo: string, packages: Packages, draft: Draft): Promise<WithoutReleases> {
  const { libraries, declared, locks, unread } = packages;
  const buckets = new Map<Bucket, InventoryParts[Bucket]>();
  const contentOf = (bucket: Bucket): InventoryParts[Bucket] =>
    getOrCreate(buckets, bucket, () => ({ declared: [], locks: [] }));
  for (const each of declared) contentOf(bucketOf(each.name)).declared.push(each);
  for (const lock of locks) {
    for (const [bucket, own] of groupBy(lock.packages, ([name]) => bucketOf(name))) {
      contentOf(bucket).locks.push({ ...lock, packages: own });
    }
  }
  await draft.putInventory(
    repo,
    BUCKETS.map((bucket) => [bucket, buckets.get(bucket) ?? null]),
  );
  return { libraries, lockFiles: locks.map(({ ecosystem, file }) => ({ ecosystem, file })), unread };
}

async function withReleases(overview: WithoutReleases, { repo, tree, found }: ScannedRepo): Promise<Overview> {
  const { libraries, lockFiles, unread } = overview;
  const { commit, prefix } = found;
  const folder = tree.tags ? undefined : repo.source;
  const tags =
    commit && libraries.length > 0 ? (tree.tags ?? (await localTags(repo.source))) : new Map<string, string>();
  const releases = commit ? await releasesOf(libraries, { commit, tags, prefix, folder }) : [];
  return {
    libraries: libraries.map((library, at) => ({
      ...library,
      release: releases[at] ?? { version: statedVersion(library) },
    })),
    lockFiles,
    unread,
    tags: [...tags].flatMap(([name, tagged]) => (tagged === commit ? name : [])),
  };
}
