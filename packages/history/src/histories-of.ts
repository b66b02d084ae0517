import type { Version } from "@vital/ingest/moves";
import { distinct, distinctBy, groupBy, parseId, type RepoOrigin } from "@vital/model";
import type { Commit, History } from "@vital/provenance/results";
import { toRanges } from "@vital/text";
import { blamerOf, type CommittedLines, committedLinesOf, type LineBlame, type MatchedLines } from "./blame.ts";
import type { CommitReader } from "./commit-reader.ts";
import { type FirstTagFinder, firstTagFinder } from "./first-tag.ts";
import { notesOn } from "./history-notes.ts";
import { type HistoryRepo, withReader } from "./open-reader.ts";
import { toIndexId, toRootId } from "./root-ids.ts";
import { isSameCode, type Past, walkBack } from "./walk-back.ts";

/** git works on some files while others are parsed. */
const FILES_AT_ONCE = 3;

export interface Subject {
  /** Today's id, then those that the index saw it have before. */
  ids: string[];
  /** As it is indexed. */
  text: string;
  /** The lines to blame. Several subjects may be of one object. */
  matched?: MatchedLines;
}

type ObjectHistory = Omit<History, "copies">;

/** What has been found out about a subject so far. */
interface Findings extends Subject {
  /** The object in the indexed commit. */
  committed?: Version;
  past?: Past;
  /** By indexed line, in order. */
  blames: Map<number, LineBlame>;
}

/** What a repo's commits say of each of some of its objects. */
export function historiesOf(subjects: Subject[], repo: HistoryRepo): Promise<ObjectHistory[]> {
  return withReader(repo, { fetches: true }, async ({ reader, notes }) => {
    if (!reader) return subjects.map(({ ids }) => ({ ...nothingKnown(ids), notes }));
    const all: Findings[] = [];
    for (const subject of subjects)
      all.push({ ...subject, committed: await committedVersion(subject.ids, repo, reader), blames: new Map() });
    const [firstTagOf] = await Promise.all([
      firstTagFinder(reader),
      addPasts(all, reader),
      addBlames(all, repo, reader),
    ]);
    const commits = await reader.describeAll(distinct(all.flatMap(commitsIn)));
    const histories: ObjectHistory[] = [];
    for (const findings of all) {
      const history = await historyOf(findings, repo, commits, firstTagOf);
      histories.push({ ...history, notes: [...notes, ...history.notes] });
    }
    return histories;
  });
}

/** It may have been moved or renamed since the commit. */
export async function committedVersion(
  ids: string[],
  repo: RepoOrigin,
  reader: CommitReader,
): Promise<Version | undefined> {
  for (const { id, path } of ids.filter((id) => parseId(id).repo === repo.name).map((id) => toRootId(repo, id))) {
    const version = (await reader.versionsAt(path, reader.head)).find((own) => own.id === id);
    if (version) return version;
  }
  return undefined;
}

async function forEachFile<T extends { path: string }>(
  items: T[],
  work: (own: T[], path: string) => Promise<void>,
): Promise<void> {
  const files = groupBy(items, ({ path }) => path).entries();
  const workThrough = async (): Promise<void> => {
    for (const [path, own] of files) await work(own, path);
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, workThrough));
}

function addPasts(all: Findings[], reader: CommitReader): Promise<void> {
  const versions = all.flatMap(({ committed }) => committed ?? []);
  return forEachFile(
    distinctBy(versions, ({ id }) => id),
    async (own) => {
      for (const version of own) {
        const past = await walkBack(version, reader.head, reader);
        for (const findings of all) if (findings.committed?.id === version.id) findings.past = past;
      }
    },
  );
}

async function addBlames(all: Findings[], repo: HistoryRepo, reader: CommitReader): Promise<void> {
  const wanted: (CommittedLines & Pick<Findings, "blames">)[] = [];
  for (const findings of all) {
    const { matched, blames } = findings;
    if (matched) wanted.push({ ...(await committedLinesOf(matched, findings, repo, reader)), blames });
  }
  const blame = await blamerOf(repo.prefix, reader);
  await forEachFile(wanted, async (own, path) => {
    const numbers = own.flatMap(({ lines }) => [...lines.values()].filter((line) => typeof line === "number"));
    const blameOf = await blame(path, new Set(numbers));
    for (const { lines, blames } of own) {
      for (const [line, origin] of lines) blames.set(line, typeof origin === "number" ? blameOf(origin) : origin);
    }
  });
}

const commitsIn = ({ past, blames }: Findings): string[] =>
  [
    past?.introduced,
    past?.lastChanged,
    ...(past?.moves ?? []).map(({ commit }) => commit),
    ...[...blames.values()].map(creditedIn),
  ].filter((commit) => commit !== undefined);

const creditedIn = (blame: LineBlame | undefined): string | undefined =>
  blame?.is === "written" ? blame.commit : undefined;

/** `ids` are those that the index saw it have since it was last committed. */
function nothingKnown(ids: string[]): ObjectHistory {
  const moves = ids.slice(0, -1).map((to, index) => ({ from: ids[index + 1] as string, to, commit: null }));
  return {
    blame: [],
    uncommittedLines: [],
    introduced: null,
    firstTag: null,
    lastChanged: null,
    uncommitted: false,
    moves,
    notes: [],
  };
}

async function historyOf(
  findings: Findings,
  repo: RepoOrigin,
  commits: Map<string, Commit>,
  firstTagOf: FirstTagFinder,
): Promise<ObjectHistory> {
  const { ids, committed, past, blames } = findings;
  const described = (hash = ""): Commit | null => commits.get(hash) ?? null;
  const introduced = described(past?.introduced);
  const unrecorded = nothingKnown(ids.slice(0, committed ? ids.indexOf(toIndexId(repo, committed)) + 1 : 0)).moves;
  const moves = (past?.moves ?? []).map(({ from, to, commit }) => {
    return { from: toIndexId(repo, from), to: toIndexId(repo, to), commit: described(commit) };
  });
  const runs = [...groupBy(blames.keys(), (line) => described(creditedIn(blames.get(line))))].flatMap(
    ([commit, lines]) => (commit ? toRanges(lines).map((range) => ({ lines: range, commit })) : []),
  );
  return {
    blame: runs.sort((a, b) => a.lines[0] - b.lines[0]),
    uncommittedLines: toRanges([...blames.keys()].filter((line) => blames.get(line)?.is === "uncommitted")),
    introduced,
    firstTag: introduced && past?.original ? await firstTagOf(past.original, introduced) : null,
    lastChanged: described(past?.lastChanged),
    uncommitted: !committed || !isSameCode(committed, findings),
    moves: [...unrecorded, ...moves],
    notes: notesOn(past?.cutoff, blames),
  };
}
