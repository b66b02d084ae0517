import type { Version } from "@vital/ingest/moves";
import { parseId, type RepoOrigin } from "@vital/model";
import type { Commit, History } from "@vital/provenance/results";
import type { Archive } from "./archive.ts";
import { type ArchivedRepo, type Opened, withArchive } from "./open-archive.ts";
import { toIndexId, toRootId } from "./root-ids.ts";
import { isSameCode, type Past, walkBack } from "./walk-back.ts";

export interface Subject {
  /** Today's id, then those that the index saw it have before. */
  ids: string[];
  /** As it is indexed. */
  text: string;
}

type Story = Omit<History, "copies">;

/** What a repo's commits say of each of some of its objects. */
export function historiesOf(subjects: Subject[], repo: ArchivedRepo): Promise<Story[]> {
  return withArchive(repo, { fetches: true }, async (opened) => {
    const stories: Story[] = [];
    for (const subject of subjects) stories.push(await historyOf(subject, repo, opened));
    return stories;
  });
}

async function historyOf(subject: Subject, repo: RepoOrigin, { archive, notes }: Opened): Promise<Story> {
  const { ids } = subject;
  const committed = archive && (await committedVersion(ids, repo, archive));
  const since = committed ? ids.indexOf(toIndexId(repo, committed)) : archive ? 0 : ids.length - 1;
  const unrecorded = ids.slice(0, since).map((to, index) => ({ from: ids[index + 1] as string, to, commit: null }));
  if (!archive || !committed) {
    return { introduced: null, lastChanged: null, uncommitted: archive !== undefined, moves: unrecorded, notes };
  }
  const past = await walkBack(committed, archive.head, archive);
  const described = async (hash: string | undefined): Promise<Commit | null> => (hash ? archive.describe(hash) : null);
  const moves = past.moves.map(async ({ from, to, commit }) => {
    return { from: toIndexId(repo, from), to: toIndexId(repo, to), commit: await described(commit) };
  });
  return {
    introduced: await described(past.introduced),
    lastChanged: await described(past.lastChanged),
    uncommitted: !isSameCode(committed, subject),
    moves: [...unrecorded, ...(await Promise.all(moves))],
    notes: [...notes, ...horizonNotes(past)],
  };
}

/** It may have been moved or renamed since the commit. */
async function committedVersion(ids: string[], repo: RepoOrigin, archive: Archive): Promise<Version | undefined> {
  for (const { id, path } of ids.filter((id) => parseId(id).repo === repo.name).map((id) => toRootId(repo, id))) {
    const version = (await archive.versionsAt(path, archive.head)).find((own) => own.id === id);
    if (version) return version;
  }
  return undefined;
}

function horizonNotes({ horizon }: Past): string[] {
  if (!horizon) return [];
  const why =
    horizon.cause === "clone"
      ? 'The clone is shallow or partial, and lacks what came before; "git fetch --unshallow" deepens a shallow one.'
      : "Its file has more commits than are read.";
  return [`It was there by commit ${horizon.commit.slice(0, 10)}. ${why}`];
}
