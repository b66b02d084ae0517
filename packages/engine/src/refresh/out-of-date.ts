// Says which files and repos are out of date, and why.
import { isAbsolute } from "node:path";
import { describeGone, isFolderHere } from "@vital/ingest/on-disk";
import { type Freshness, fileId, messageOf, type RepoOrigin } from "@vital/model";
import { someOf } from "@vital/text";
import type { Environment } from "../environment.ts";
import type { FolderCheck } from "./check-folders.ts";

const MOST_LISTED = 200;

export interface Staleness {
  /** Files as `REPO/PATH`, and whole repos as `REPO/`. */
  outOfDate: string[];
  notes: string[];
}

export const merged = (...parts: Staleness[]): Staleness => ({
  outOfDate: parts.flatMap(({ outOfDate }) => outOfDate),
  notes: parts.flatMap(({ notes }) => notes),
});

export const outOfDateField = ({ outOfDate }: Staleness): Pick<Freshness, "outOfDate"> =>
  outOfDate.length > 0 ? { outOfDate: outOfDate.slice(0, MOST_LISTED) } : {};

/** `remedy` says why the changed repos were not refreshed, or what to do. */
export async function stalenessOf(check: FolderCheck, remedy: string, { store }: Environment): Promise<Staleness> {
  const changed: string[][] = [];
  const failed = [...check.failed];
  for (const repo of check.changed) {
    try {
      const paths = repo.ref ? [""] : await (await import("@vital/ingest")).changedPaths(repo, store);
      changed.push(paths.map((path) => fileId({ repo: repo.name, path })));
    } catch (error) {
      failed.push({ repo, cause: messageOf(error) });
    }
  }
  const outOfDate = changed.flat();
  const notes =
    outOfDate.length > 0 ? [`Out of date: ${someOf(outOfDate)} changed after the last index. ${remedy}`] : [];
  return merged({ outOfDate, notes }, ...failed.map(({ repo, cause }) => maybeOutOfDate(repo, cause)));
}

/** The repos whose folders are gone. On a shared server, a folder that is not here may be another machine's. */
export const missingRepos = (repos: RepoOrigin[], { team }: Environment): RepoOrigin[] =>
  team ? [] : repos.filter(({ source }) => isAbsolute(source) && !isFolderHere(source));

export function stalenessOfMissing(repos: RepoOrigin[], environment: Environment): Staleness {
  const missing = missingRepos(repos, environment);
  const staleness = merged(...missing.map((repo) => maybeOutOfDate(repo, describeGone(repo))));
  if (missing.length <= 1) return staleness;
  const names = someOf(missing.map(({ name }) => name));
  const note = `May be out of date: the folders of ${names} are gone. "vital index" says what to do about each.`;
  return { ...staleness, notes: [note] };
}

const maybeOutOfDate = ({ name }: RepoOrigin, cause: string): Staleness => ({
  outOfDate: [`${name}/`],
  notes: [`May be out of date: ${name}. ${cause}`],
});
