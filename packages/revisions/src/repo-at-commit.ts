import { filesAt, filesWithWords } from "@vital/git/revisions";
import { fileFilter, isManifest, packagesAmong, summaryOfManifest } from "@vital/ingest/committed";
import {
  distinctBy,
  type FileState,
  isInFolder,
  type Package,
  type RepoRecord,
  type Snapshot,
  type SourceFile,
  type StoredObject,
  type StoredSkip,
} from "@vital/model";
import type { FileVersion, GitRepo } from "./git-repo.ts";

/** A commit of a repo, and what it was asked for as. */
export interface Revision {
  repo: GitRepo;
  ref: string;
  commit: string;
}

/** A repo's files at one commit. Those that the store has in the same version are left to it. */
export class RepoAtCommit {
  readonly revision: Revision;
  /** As if that commit were indexed. Its `skipped` grows as files turn out to be unreadable. */
  readonly record: RepoRecord & { skipped: StoredSkip[] };
  /** The paths of the files that the store has in the same version. */
  readonly stored = new Set<string>();
  /** The files that only git has. */
  readonly differing = new Map<string, FileVersion>();
  /** The objects of those that have been parsed, by path. */
  readonly parsed = new Map<string, StoredObject[]>();

  static async open(revision: Revision, snapshot: Snapshot, indexed: RepoRecord): Promise<RepoAtCommit> {
    const { repo, commit } = revision;
    const [then, now, states] = await Promise.all([
      filesAt(repo.reader.folder, commit, indexed.prefix),
      // If the repo was indexed again meanwhile, this clone may lack the commit, and then all files differ.
      filesAt(repo.reader.folder, indexed.commit ?? "", indexed.prefix),
      snapshot.fileStates(indexed.name),
    ]);
    const own = new RepoAtCommit(revision, indexed);
    const clean = new Set(states.flatMap(({ path, dirty }) => (dirty ? [] : path)));
    const reasonToSkip = fileFilter([...then.keys()], indexed);
    const manifests: FileVersion[] = [];
    for (const [path, file] of then) {
      const isSame = now.get(path)?.blob === file.blob;
      const isStored = isSame && clean.has(path);
      const reason = isStored ? undefined : reasonToSkip(path, file.size);
      if (isStored) own.stored.add(path);
      else if (reason) own.#skip(path, reason);
      else own.differing.set(path, { path, ...file });
      if (!reason && !isSame && isManifest(path)) manifests.push({ path, ...file });
    }
    own.record.packages = await own.#packages(indexed, manifests, states);
    return own;
  }

  private constructor(revision: Revision, indexed: RepoRecord) {
    this.revision = revision;
    this.record = { ...indexed, commit: revision.commit, ref: revision.ref, skipped: [], refused: [], halfParsed: [] };
  }

  /** Those of the paths that differ and can be read. */
  async texts(paths: string[]): Promise<SourceFile[]> {
    const { repo } = this.revision;
    const files = paths.flatMap((path) => this.differing.get(path) ?? []);
    await repo.read(files);
    return files.flatMap((file) => {
      const text = repo.storedText(file);
      if (typeof text === "string") return { repo: this.record.name, path: file.path, text, dirty: false };
      this.#skip(file.path, text.reason);
      return [];
    });
  }

  async parse(paths: string[]): Promise<void> {
    for (const { path } of await this.texts(paths.filter((own) => !this.parsed.has(own)))) {
      const file = this.differing.get(path);
      const objects = file && (await this.revision.repo.objectsOf(file));
      if (objects) this.parsed.set(path, objects);
      else this.#skip(path, "the parser failed");
    }
  }

  /** For each file that differs and has any of these words: those that it has, in lower case. */
  async filesWith(words: string[], options: { ignoreCase?: boolean }): Promise<[path: string, words: Set<string>][]> {
    if (words.length === 0 || this.differing.size === 0) return [];
    const { repo, commit } = this.revision;
    const found = await filesWithWords(repo.reader.folder, commit, this.record.prefix, words, options);
    return [...found].filter(([path]) => this.differing.has(path));
  }

  #skip(path: string, reason: string): void {
    this.differing.delete(path);
    this.record.skipped.push({ path, reason, kind: "not-source" });
  }

  /** A package may have been in another folder. Today's are kept too, because some are told only by parsing every file. */
  async #packages(indexed: RepoRecord, changed: FileVersion[], states: FileState[]): Promise<Package[]> {
    const { repo } = this.revision;
    const paths = [...this.stored, ...this.differing.keys()];
    const manifests = new Map(indexed.manifests.filter(([path]) => this.stored.has(path) || this.differing.has(path)));
    await repo.read(changed);
    for (const file of changed)
      manifests.set(file.path, await summaryOfManifest(file.path, repo.writtenText(file) ?? ""));
    const kept = states.filter(({ path }) => this.stored.has(path));
    const then = packagesAmong({ name: indexed.name, manifests: [...manifests] }, paths, kept);
    const roots = new Set(then.map(({ root }) => root));
    const still = indexed.packages.filter(
      ({ root }) => roots.has(root) || paths.some((path) => isInFolder(path, root)),
    );
    return distinctBy([...then, ...still], (own) => JSON.stringify([own.ecosystem, own.name, own.root]));
  }
}
