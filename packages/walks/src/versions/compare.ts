// Whether what a project installs is the indexed version. Where either is unknown, it claims nothing.
import { compareVersions, splitTag } from "@vital/languages/profiles";
import { ecosystemNamed, type Published } from "./inventories.ts";
import type { IndexedLibrary, PackageUse } from "./results.ts";
import { COMMIT } from "./words.ts";

type Comparison = NonNullable<PackageUse["comparison"]>;

export const isPinned = ({ version, revision, isLocal }: PackageUse): boolean =>
  Boolean(version ?? revision ?? isLocal);

export const versionOf = ({ version, revision }: PackageUse): string | undefined =>
  version ?? splitTag(revision ?? "")?.version;

export const admits = async (ecosystem: string, range: string, version: string): Promise<boolean | undefined> =>
  (await ecosystemNamed(ecosystem).loadRanges())(range, version);

export function toIndexed({ ecosystem, name, repo, file, release }: Published): IndexedLibrary {
  const { version = null, isUnreleased } = release;
  return { ecosystem, name, repo, file, version, ...(isUnreleased && { isUnreleased }) };
}

export const compared = async (use: PackageUse, library: Published): Promise<PackageUse> => ({
  ...use,
  indexed: toIndexed(library),
  comparison: await compare(use, library),
});

async function compare(use: PackageUse, library: Published): Promise<Comparison> {
  if (use.isLocal || (await isOwnMember(use, library))) return "local";
  const { revision = "", declared } = use;
  const { version: indexed, isUnreleased } = library.release;
  if (library.tags.includes(revision)) return "same";
  if (COMMIT.test(revision) && library.commit) return library.commit.startsWith(revision) ? "same" : "differs";
  const version = versionOf(use);
  if (version && isUnreleased) return "differs";
  if (!indexed) return "unknown";
  if (version && compareVersions(version, indexed) !== 0) return "differs";
  // Many commits have one version in their manifest.
  if (version) return COMMIT.test(revision) ? "unknown" : "same";
  const isAdmitted =
    declared && !revision && !use.lockFile ? await admits(use.ecosystem, declared, indexed) : undefined;
  return isAdmitted === undefined ? "unknown" : isAdmitted ? "admitted" : "differs";
}

/** Unless a lock file says otherwise, a build takes a library of its own repo if the version in its manifest will do. */
async function isOwnMember(use: PackageUse, { repo, version }: Published): Promise<boolean> {
  if (use.repo !== repo || use.lockFile || !use.declared || !version) return false;
  return (await admits(use.ecosystem, use.declared, version)) === true;
}

/**
 * Of one project's uses of one library, those that differ from the index. A pin counts before a range, and there are
 * none if the project also installs the indexed version.
 */
export function differing(uses: PackageUse[]): PackageUse[] {
  const direct = uses.filter(({ isIndirect }) => !isIndirect);
  const own = direct.some((use) => isPinned(use) || use.declared) ? direct : uses;
  const decisive = own.some(isPinned) ? own.filter(isPinned) : own;
  const isMet = decisive.some(({ comparison }) => comparison !== "differs" && comparison !== "unknown");
  return isMet ? [] : decisive.filter(({ comparison }) => comparison === "differs");
}
