// Says what an object of a revision is today, and which commits made it so.
import {
  type Changes,
  changesSince,
  committedVersion,
  isSameButForName,
  toIndexId,
  type Version,
} from "@vital/history";
import { type GraphObject, getOrCreate, type LineRange, toCodeObject } from "@vital/model";
import { codeOwnersOf, currentAndFormerIds } from "@vital/provenance";
import type { AtRevision, Origin, Owned, Since } from "@vital/provenance/results";
import type { Revision } from "./repo-at-commit.ts";
import type { RevisionView, Successor } from "./revision-view.ts";

/** Each may take a second in a repo with many commits. */
const MOST_FOLLOWED = 60;
const NO_CHANGES: Changes = { commits: [], isWhole: true };

type Story = Omit<Since, "lines">;

/** Adds `ref`, `today` and `since` to each entry that is of a repo at a revision. */
export async function withToday<T extends Origin & { lines: LineRange }>(
  entries: T[],
  view: RevisionView,
): Promise<{ entries: (T & AtRevision)[]; cut: string[] }> {
  const objects = await view.lookup.snapshot.objects(entries.map(({ object }) => object.id));
  const byId = new Map<string, GraphObject>(objects.map((object) => [object.id, object]));
  const stories = new Map<string, Story>();
  const ownersByRepo = new Map<string, ReturnType<typeof codeOwnersOf>>();
  const ownersOf = async (file: GraphObject): Promise<Owned> =>
    (await getOrCreate(ownersByRepo, file.repo, () => codeOwnersOf([file], view.today)))(file);
  const [answered, cut]: [(T & AtRevision)[], Set<string>] = [[], new Set()];
  for (const entry of entries) {
    const [object, revision] = [byId.get(entry.object.id), view.revisionOf(entry.object.repo)];
    const isOverLimit = stories.size >= MOST_FOLLOWED && !stories.has(entry.object.id);
    if (revision && isOverLimit) cut.add(`Only the first ${MOST_FOLLOWED} objects were followed to the index.`);
    if (!object || !revision || isOverLimit) {
      answered.push({ ...entry, ...(revision && { ref: revision.ref }) });
      continue;
    }
    const successor = await view.successorOf(object);
    const { today } = successor;
    const story = stories.get(object.id) ?? (await storyOf(object, successor, revision, view));
    stories.set(object.id, story);
    const lines = (today && (await view.linesToday({ object, lines: entry.lines }, today))) ?? null;
    // Whom to ask is decided by where the code is now.
    const owners = today && { ownersUnknown: undefined, ...(await ownersOf(today)) };
    answered.push({
      ...entry,
      ...owners,
      ref: revision.ref,
      today: today && toCodeObject(today),
      since: { ...story, lines },
    });
  }
  return { entries: answered, cut: [...cut] };
}

async function storyOf(
  object: GraphObject,
  successor: Successor,
  revision: Revision,
  view: RevisionView,
): Promise<Story> {
  const { repo, commit, ref } = revision;
  const { today, removedBy, committedId } = successor;
  const old = await view.versionOf(object, view.lookup);
  const current = today && (await view.versionOf(today, view.today));
  const isSame = current !== null && isSameButForName(old, current);
  const status = !today ? "gone" : !isSame ? "changed" : today.id === object.id ? "same" : "moved";
  const committed =
    current && !isSame ? await asCommitted(today as GraphObject, current, successor, revision, view) : undefined;
  const changes = committed ? await changesSince(committed, repo.reader.head, commit, repo.reader) : NO_CHANGES;
  // In a shallow clone, the revision's own commits would all seem to be missing from the indexed one.
  const isJoined = isSame || (await revision.repo.sharesHistory(commit));
  const unmerged = isSame || !isJoined ? NO_CHANGES : await changesSince(old, commit, repo.reader.head, repo.reader);

  const hashes = [
    ...changes.commits,
    ...unmerged.commits,
    ...successor.moves.flatMap((move) => move.commit ?? []),
    removedBy ?? [],
  ];
  const commits = await repo.reader.describeAll(hashes.flat());
  const described = (some: string[]): Story["changes"] => some.flatMap((hash) => commits.get(hash) ?? []);
  const moves = successor.moves.map(({ from, to, commit: hash }) => {
    return {
      from: toIndexId(repo.record, from),
      to: toIndexId(repo.record, to),
      commit: commits.get(hash ?? "") ?? null,
    };
  });
  const lastId = moves[0]?.to ?? object.id;
  const isUnexplained = !today && !removedBy && !committedId && unmerged.commits.length === 0;
  const notes = [
    current && committed && !isSameButForName(committed, current) && "It has changes that are not committed.",
    !today && committedId && `The indexed commit has it as ${committedId}, but the indexed files do not.`,
    (!isJoined || !changes.isWhole || !unmerged.isWhole || isUnexplained) &&
      `The clone lacks commits between ${ref} and the indexed one, so some may be missing here.`,
  ];
  return {
    status,
    changes: described(changes.commits),
    unmerged: described(unmerged.commits),
    moves: today && today.id !== lastId ? [{ from: lastId, to: today.id, commit: null }, ...moves] : moves,
    removedBy: commits.get(removedBy ?? "") ?? null,
    notes: notes.flatMap((note) => note || []),
  };
}

/** Today's object in the indexed commit. Its file may have been edited since. */
async function asCommitted(
  today: GraphObject,
  current: Version,
  { committedId }: Successor,
  { repo: { record, reader } }: Revision,
  view: RevisionView,
): Promise<Version | undefined> {
  const [file] = await view.today.texts([today]);
  if (today.repo === record.name && !file?.dirty) return current;
  const ids = committedId ? [committedId] : currentAndFormerIds(today.id, await view.today.successorsIn(record.name));
  return committedVersion(ids, record, reader);
}
