// Every command loads this, so it imports no code.
import type { IndexedLibrary, PackageUse } from "./results.ts";

export const COMMIT = /^[\da-f]{7,64}$/;
const COMMIT_LENGTH = 12;

export const shortened = (revision: string): string =>
  COMMIT.test(revision) ? revision.slice(0, COMMIT_LENGTH) : revision;

/** What a project installs, as far as that is known. */
export function describeInstalled({ version, revision, declared, isLocal, lockFile }: PackageUse): string {
  if (isLocal) return "a local folder";
  if (!revision) return version ?? (lockFile ? undefined : declared) ?? "an unknown version";
  const source = COMMIT.test(revision) ? `commit ${shortened(revision)}` : revision;
  return version?.includes(shortened(revision)) ? version : version ? `${version} at ${source}` : source;
}

export function describeIndexed({ version, isUnreleased }: IndexedLibrary): string {
  if (isUnreleased) return version ? `${version} with unreleased changes` : "an untagged commit";
  return version ?? "an unknown version";
}
