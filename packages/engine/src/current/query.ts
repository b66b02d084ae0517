// What surrounds every query, so that none is answered from old code, or from another project's, in silence.

import { isFolderHere } from "@vital/ingest/on-disk";
import { ALL_REPOS, type Freshness, NotFound, parseId, type RepoRecord } from "@vital/model";
import { DamagedText } from "@vital/text";
import type { Environment } from "../environment.ts";
import { notesOnFolder } from "../project.ts";
import { catchUp, refresh } from "./catch-up.ts";
import { type Lag, lagOfGone, listedOf, together } from "./lag.ts";

const NO_LAG: Lag = { outOfDate: [], notes: [] };

/** For environments that refresh only once. */
const firstLags = new WeakMap<Environment, Promise<Lag>>();

/** `field` is where the answer keeps what a reader should know. */
export async function asQuery<T extends Freshness>(
  answer: () => Promise<T>,
  field: "notes" | "warnings",
  environment: Environment,
): Promise<T> {
  const records = await environment.store.read(ALL_REPOS, (snapshot) => snapshot.repoRecords());
  const lag = together(await lagAfterRefresh(records, environment), lagOfGone(records, environment));
  const notes = [...(await notesOnFolder(records, environment)), ...lag.notes];
  const result = await answerAgainIfWrong(answer, records, lag, environment).catch((error) => {
    // What is not found may be in the very files that the index lacks.
    if (!(error instanceof NotFound) || notes.length === 0) throw error;
    throw error.after(notes.join(" "));
  });
  return {
    ...result,
    ...listedOf(lag),
    ...(notes.length > 0 && { [field]: [...notes, ...(Object(result)[field] ?? [])] }),
  };
}

async function lagAfterRefresh(records: RepoRecord[], environment: Environment): Promise<Lag> {
  if (!environment.refresh) return NO_LAG;
  const lag = firstLags.get(environment) ?? catchUp(records, environment);
  if (environment.refresh.isOnce) firstLags.set(environment, lag);
  return lag;
}

/** The answer may be the first to meet damaged text, or an edit of which the file system told no watcher. */
async function answerAgainIfWrong<T extends Freshness>(
  answer: () => Promise<T>,
  records: RepoRecord[],
  { outOfDate }: Lag,
  environment: Environment,
): Promise<T> {
  const behind = new Set(outOfDate.map((id) => parseId(id).repo));
  const wereRefreshed = async (names: string[], changesOnly: boolean): Promise<boolean> => {
    const repos = records.filter(
      ({ name, source }) => names.includes(name) && !behind.has(name) && isFolderHere(source),
    );
    return repos.length > 0 && (await refresh(repos, environment, { changesOnly })) === undefined;
  };
  if (!environment.refresh) return answer();
  const result = await answer().catch(async (error) => {
    const damaged = error instanceof DamagedText ? error.files.map(({ repo }) => repo) : [];
    if (await wereRefreshed(damaged, false)) return answer();
    throw error;
  });
  const stale = environment.refresh.isOnce ? [] : (result.stale ?? []);
  return (await wereRefreshed(
    stale.map((id) => parseId(id).repo),
    true,
  ))
    ? answer()
    : result;
}
