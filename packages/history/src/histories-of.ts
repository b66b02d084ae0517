import type { Version } from "@vital/ingest/moves";
import { parseId, type RepoOrigin } from "@vital/model";
import type { Commit, History } from "@vital/provenance/results";
import type { CommitReader } from "./commit-reader.ts";
import { type HistoryRepo, type OpenedReader, withReader } from "./open-reader.ts";
import { toIndexId, toRootId } from "./root-ids.ts";
import { isSameCode, type Past, walkBack } from "./walk-back.ts";

export interface Subject {
  /** Today's id, then those that the index saw it have before. */
  ids: string[];
  /** As it is indexed. */
  text: string;
}

type ObjectHistory = Omit<History, "copies">;

/** What a repo's commits say of each of some of its objects. */
export function historiesOf(subjects: Subject[], repo: HistoryRepo): Promise<ObjectHistory[]> {
  return withReader(repo, { fetches: true }, async (opened) => {
    const histories: ObjectHistory[] = [];
    for (const subject of subjects) histories.push(await historyOf(subject, repo, opened));
    return histories;
  });
}

async function historyOf(subject: Subject, repo: RepoOrigin, { reader, notes }: OpenedReader): Promise<ObjectHistory> {
  const { ids } = subject;
  const committed = reader && (await committedVersion(ids, repo, reader));
  const since = committed ? ids.indexOf(toIndexId(repo, committed)) : reader ? 0 : ids.length - 1;
  const unrecorded = ids.slice(0, since).map((to, index) => ({ from: ids[index + 1] as string, to, commit: null }));
  if (!reader || !committed) {
    return { introduced: null, lastChanged: null, uncommitted: reader !== undefined, moves: unrecorded, notes };
  }
  const past = await walkBack(committed, reader.head, reader);
  const described = async (hash: string | undefined): Promise<Commit | null> => (hash ? reader.describe(hash) : null);
  const moves = past.moves.map(async ({ from, to, commit }) => {
    return { from: toIndexId(repo, from), to: toIndexId(repo, to), commit: await described(commit) };
  });
  return {
    introduced: await described(past.introduced),
    lastChanged: await described(past.lastChanged),
    uncommitted: !isSameCode(committed, subject),
    moves: [...unrecorded, ...(await Promise.all(moves))],
    notes: [...notes, ...cutoffNotes(past)],
  };
}

/** It may have been moved or renamed since the commit. */
async function committedVersion(ids: string[], repo: RepoOrigin, reader: CommitReader): Promise<Version | undefined> {
  for (const { id, path } of ids.filter((id) => parseId(id).repo === repo.name).map((id) => toRootId(repo, id))) {
    const version = (await reader.versionsAt(path, reader.head)).find((own) => own.id === id);
    if (version) return version;
  }
  return undefined;
}

function cutoffNotes({ cutoff }: Past): string[] {
  if (!cutoff) return [];
  const why =
    cutoff.cause === "clone"
      ? 'The clone is shallow or partial, and lacks what came before; "git fetch --unshallow" deepens a shallow one.'
      : "Its file has more commits than are read.";
  return [`It was there by commit ${cutoff.commit.slice(0, 10)}. ${why}`];
}
