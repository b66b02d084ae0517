import { type Fate, followForward, toIndexId, toRootId, type Version } from "@vital/history";
import {
  bestBy,
  fileId,
  type GraphObject,
  getOrCreate,
  type LineRange,
  NotFound,
  toCodeObject,
  withoutOccurrence,
} from "@vital/model";
import { type IndexedFile, Lookup, type ObjectSpan, redactedTextOf } from "@vital/provenance";
import { currentObjects, linesAfterEdit } from "@vital/provenance/locating";
import { someOf, squeezed } from "@vital/text";
import { RepoAtCommit, type Revision } from "./repo-at-commit.ts";
import { SnapshotAt } from "./snapshot-at.ts";

/** What became of an object of a revision. */
export interface Successor extends Omit<Fate, "version"> {
  /** Null if the index has none. */
  today: GraphObject | null;
  /** The id that it has in the indexed commit, if that is known to have it. */
  committedId?: string;
}

export function unlessNotFound(error: unknown): undefined {
  if (!(error instanceof NotFound)) throw error;
}

/** For use while clones are open: a second reader would wait for them. */
export const withoutHistory = ({ snapshot, host }: Lookup): Lookup =>
  new Lookup(snapshot, { ...host, successorInHistory: async () => undefined });

/** The index with some of its repos at other revisions, and the way from there to the index itself. */
export class RevisionView {
  readonly lookup: Lookup;
  readonly today: Lookup;
  readonly #repos: Map<string, RepoAtCommit>;
  readonly #snapshot: SnapshotAt;
  readonly #successors = new Map<string, Promise<Successor>>();

  static async open(revisions: Revision[], today: Lookup): Promise<RevisionView> {
    const records = await today.records();
    const repos = records.flatMap((record) =>
      revisions
        .filter(({ repo }) => repo.record.name === record.name)
        .map((revision) => RepoAtCommit.open(revision, today.snapshot, record)),
    );
    return new RevisionView(
      await Promise.all(repos),
      records.map(({ name }) => name),
      today,
    );
  }

  private constructor(repos: RepoAtCommit[], inScope: string[], today: Lookup) {
    this.#repos = new Map(repos.map((repo) => [repo.record.name, repo]));
    this.#snapshot = new SnapshotAt(today.snapshot, repos, inScope);
    this.today = withoutHistory(today);
    const label = someOf(repos.map(({ record }) => `${record.name} at ${record.ref}`));
    const revision = { label, prepareSearch: (texts: string[]) => this.#snapshot.prepareSearch(texts) };
    this.lookup = new Lookup(this.#snapshot.snapshot, {
      ...this.today.host,
      revision,
    });
  }

  get cut(): string[] {
    return [...this.#snapshot.cut];
  }

  revisionOf(repo: string): Revision | undefined {
    return this.#repos.get(repo)?.revision;
  }

  successorOf(object: GraphObject): Promise<Successor> {
    return getOrCreate(this.#successors, object.id, () => this.#follow(object));
  }

  /** Where some lines of an object are in its successor. */
  async linesToday({ object, lines }: ObjectSpan, today: GraphObject): Promise<LineRange | undefined> {
    // The frame of a method that a compiler added is on its class's line.
    if (lines[1] < object.start) return [today.line, today.line];
    const [[before], [after]] = [await this.lookup.texts([object]), await this.today.texts([today])];
    if (!before || !after) return undefined;
    const extentOf = ({ start, end }: GraphObject): LineRange => [start, end];
    return linesAfterEdit(
      lines,
      { text: before.text, lines: extentOf(object) },
      { text: after.text, lines: extentOf(today) },
    );
  }

  /** As history takes it, with its path from git's root. */
  async versionOf(object: GraphObject, lookup: Lookup): Promise<Version> {
    const record = this.#repos.get(object.repo)?.record;
    return {
      ...toCodeObject(object),
      ...(record && toRootId(record, object.id)),
      text: await redactedTextOf(object, lookup),
    };
  }

  async #follow(object: GraphObject): Promise<Successor> {
    const own = this.#repos.get(object.repo);
    if (!own || own.stored.has(object.path)) return { today: object, moves: [] };
    const inPlace = await this.#underItsName(object);
    if (inPlace) return { today: inPlace, moves: [] };
    const { repo, commit } = own.revision;
    const { version, ...fate } = await followForward(await this.versionOf(object, this.lookup), commit, repo.reader);
    // The index has seen what is not committed, and moves from one repo to another.
    const ids = [version ?? [], fate.moves.map(({ to }) => to)].flat().map((later) => toIndexId(repo.record, later));
    const current = await currentObjects([...ids, object.id], this.today);
    const today = [...ids, object.id].map((id) => current.get(id)).find(Boolean) ?? null;
    return { ...fate, today, committedId: version && ids[0], removedBy: today ? undefined : fate.removedBy };
  }

  /** Objects of one name are numbered in their file, and may have changed places. */
  async #underItsName(object: GraphObject): Promise<GraphObject | undefined> {
    const file = (await this.today.files([object])).get(fileId(object));
    const rivals = file?.outline.filter(({ id }) => withoutOccurrence(id) === withoutOccurrence(object.id)) ?? [];
    if (rivals.length <= 1) return rivals[0];
    const linesOf = (own: GraphObject, { text }: Pick<IndexedFile, "text">): string[] =>
      text.lines.slice(own.start - 1, own.end).map(squeezed);
    const [old] = await this.lookup.texts([object]);
    const had = new Set(old ? linesOf(object, old) : []);
    const likeness = (rival: GraphObject): number => {
      const lines = linesOf(rival, file as IndexedFile);
      return lines.filter((line) => had.has(line)).length / (lines.length + had.size);
    };
    return bestBy(bestBy(rivals, likeness), ({ id }) => Number(id === object.id))[0];
  }
}
