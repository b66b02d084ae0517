import { fetchHistory, findCommit, isGitUrl, readPartialClone } from "@vital/git";
import { type CommittedFile, haveCommonAncestor, isShallow } from "@vital/git/revisions";
import { type CommitReader, type OpenOptions, openReader } from "@vital/history";
import { objectsInText, storedText } from "@vital/ingest/committed";
import { distinctBy, getOrCreate, type RepoRecord, type StoredObject } from "@vital/model";

/** One version of a file. Its path starts at the indexed folder. */
export interface FileVersion extends CommittedFile {
  path: string;
}

/** What an index would store of a file, or why it would store nothing. */
export type StoredText = string | { reason: string };

const keyOf = ({ blob, path }: FileVersion): string => `${blob} ${path}`;

const notFetched = (repo: string): string => `The history of ${repo} has not been fetched. Add --history to fetch it.`;

/** An indexed repo's commits. It reads and parses each version of a file once. */
export class GitRepo {
  readonly record: RepoRecord;
  readonly reader: CommitReader;
  readonly #failure: string | undefined;
  readonly #shared = new Map<string, Promise<boolean>>();
  readonly #written = new Map<string, string | undefined>();
  readonly #stored = new Map<string, StoredText>();
  readonly #objects = new Map<string, Promise<StoredObject[] | undefined>>();
  #gap?: Promise<string | undefined>;

  constructor(record: RepoRecord, reader: CommitReader, [failure]: string[]) {
    this.record = record;
    this.reader = reader;
    this.#failure = failure;
  }

  /** Why some of its history cannot be searched. Undefined if all of it can. */
  gap(): Promise<string | undefined> {
    this.#gap ??= this.#findGap();
    return this.#gap;
  }

  async #findGap(): Promise<string | undefined> {
    const [{ name, source }, { folder }] = [this.record, this.reader];
    if (this.#failure) return this.#failure;
    if (isGitUrl(source)) return (await isShallow(folder)) ? notFetched(name) : undefined;
    if (await isShallow(folder)) return `${name} is a shallow clone. Run "git fetch --unshallow --tags" in ${source}.`;
    const isPartial = (await readPartialClone(folder)) !== undefined;
    return isPartial ? `${name} is a partial clone, whose old files are fetched only with --ref.` : undefined;
  }

  /** Whether the clone has a commit that led both to this one and to the indexed one. */
  sharesHistory(commit: string): Promise<boolean> {
    return getOrCreate(this.#shared, commit, () => haveCommonAncestor(this.reader.folder, commit, this.reader.head));
  }

  /** The other methods know only the files that were read. */
  async read(files: FileVersion[]): Promise<void> {
    const unread = distinctBy(files, keyOf).filter((file) => !this.#written.has(keyOf(file)));
    const texts = await this.reader.texts(new Map(unread.map(({ blob, path }) => [blob, this.record.prefix + path])));
    for (const file of unread) this.#written.set(keyOf(file), texts.get(file.blob));
  }

  /** With its secrets, so nothing of it may be shown. */
  writtenText(file: FileVersion): string | undefined {
    return this.#written.get(keyOf(file));
  }

  storedText(file: FileVersion): StoredText {
    return getOrCreate(this.#stored, keyOf(file), () => {
      const written = this.writtenText(file);
      if (written === undefined) return { reason: "the clone is partial, and lacks that version" };
      return written === "" && file.size > 0 ? { reason: "binary" } : storedText(file.path, written, this.record);
    });
  }

  isParsed(file: FileVersion): boolean {
    return this.#objects.has(keyOf(file));
  }

  /** Undefined if it would not be stored, or cannot be parsed. */
  async objectsOf(file: FileVersion): Promise<StoredObject[] | undefined> {
    const [text, ref] = [this.storedText(file), { repo: this.record.name, path: file.path }];
    if (typeof text !== "string") return undefined;
    return getOrCreate(this.#objects, keyOf(file), () => objectsInText(ref, text));
  }

  /** Vital's copy of a partial clone has only the commits that it was asked for. */
  async bring(commit: string): Promise<void> {
    const { folder } = this.reader;
    if (!(await findCommit(folder, commit))) await fetchHistory(folder, this.record.source, commit);
  }
}

/** Gives the reason, if the repo's commits cannot be read. */
export type OpenRepo = (record: RepoRecord, options: OpenOptions) => Promise<GitRepo | string>;

/** Each repo is opened once, and all are closed afterwards. */
export async function withGitRepos<T>(work: (open: OpenRepo) => Promise<T>): Promise<T> {
  const opened = new Map<string, Promise<GitRepo | string>>();
  const closers: (() => Promise<void>)[] = [];
  const open: OpenRepo = (record, options) =>
    getOrCreate(opened, record.name, async () => {
      const { reader, notes, close } = await openReader(record, options);
      closers.push(close);
      if (reader) return new GitRepo(record, reader, notes);
      return notes[0] ?? notFetched(record.name);
    });
  try {
    return await work(open);
  } finally {
    await Promise.allSettled(opened.values());
    for (const close of closers) await close();
  }
}
