// Says what is out of date.

import { isAbsolute } from "node:path";
import { describeGone, isFolderHere } from "@vital/ingest/on-disk";
import { type Freshness, fileId, messageOf, type RepoOrigin } from "@vital/model";
import { someOf } from "@vital/text";
import type { Environment } from "../environment.ts";
import type { Look } from "./look.ts";

const MOST_LISTED = 200;

export interface Lag {
  /** Files as `REPO/PATH`, and whole repos as `REPO/`. */
  outOfDate: string[];
  notes: string[];
}

export const together = (...lags: Lag[]): Lag => ({
  outOfDate: lags.flatMap(({ outOfDate }) => outOfDate),
  notes: lags.flatMap(({ notes }) => notes),
});

export const listedOf = ({ outOfDate }: Lag): Pick<Freshness, "outOfDate"> =>
  outOfDate.length > 0 ? { outOfDate: outOfDate.slice(0, MOST_LISTED) } : {};

/** `remedy` says why the repos that are due were not refreshed, or what to do. */
export async function lagOf({ due, unknown }: Look, remedy: string, { store }: Environment): Promise<Lag> {
  const changed: string[][] = [];
  const failed: Look["unknown"] = [];
  for (const repo of due) {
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
  return together({ outOfDate, notes }, ...[...unknown, ...failed].map(({ repo, cause }) => unknowable(repo, cause)));
}

/** On a shared server, a folder that is not here may be another machine's. */
export function lagOfGone(repos: RepoOrigin[], { team }: Environment): Lag {
  const gone = team ? [] : repos.filter(({ source }) => isAbsolute(source) && !isFolderHere(source));
  const lags = gone.map((repo) => unknowable(repo, describeGone(repo)));
  if (gone.length <= 1) return together(...lags);
  const names = someOf(gone.map(({ name }) => name));
  const note = `May be out of date: the folders of ${names} are gone. "vital index" says what to do about each.`;
  return { ...together(...lags), notes: [note] };
}

const unknowable = ({ name }: RepoOrigin, cause: string): Lag => ({
  outOfDate: [`${name}/`],
  notes: [`May be out of date: ${name}. ${cause}`],
});
