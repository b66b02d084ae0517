// Reads a repo's commits, but never with log, show or diff: those run programs that a repo's configuration names.
import { askGit, encodingOf, ObjectReader, runGit, workingTreeAround } from "@vital/git";
import { containerOf, parseVersions, type Version } from "@vital/ingest/moves";
import { getOrCreate, hashText, inBatches, type RepoOrigin } from "@vital/model";
import type { Commit } from "@vital/provenance/results";
import { decodeFile } from "@vital/text";
import { LRUCache } from "lru-cache";
import { CommitGraph, parentsIn } from "./commit-graph.ts";
import { type DescribedRepo, describeCommits } from "./describe-commits.ts";

/** The objects of one file mostly ask for the same versions of it. */
const MOST_CHARACTERS_KEPT = { read: 64_000_000, parsed: 16_000_000 };

/** A file that a commit changed, with its blob on each side that has it. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
}

/** Paths here start at git's root, which may lie above the indexed folder. So do the ids of its versions. It must be closed. */
export class CommitReader {
  /** The indexed commit, which it has. */
  readonly head: string;
  /** A checkout, or a clone that is leased. */
  readonly folder: string;
  readonly #repo: RepoOrigin & DescribedRepo;
  readonly #objects: ObjectReader;
  readonly #texts = new LRUCache<string, string>({
    maxSize: MOST_CHARACTERS_KEPT.read,
    sizeCalculation: (text, key) => text.length + key.length,
  });
  readonly #parsed = new LRUCache<string, Promise<Version[]>>({ maxSize: MOST_CHARACTERS_KEPT.parsed });
  readonly #logs = new Map<string, Promise<Map<string, string[]>>>();
  readonly #changes = new Map<string, Promise<FileChange[] | undefined>>();
  readonly #encodings = new Map<string, string>();
  #graph: Promise<CommitGraph> | undefined;
  #merges: Map<string, string> | undefined;

  constructor(repo: RepoOrigin & DescribedRepo, folder: string, head: string) {
    this.head = head;
    this.#repo = repo;
    this.folder = folder;
    this.#objects = new ObjectReader(folder);
  }

  /** Where the paths start. */
  get root(): string {
    return workingTreeAround(this.folder)?.root ?? this.folder;
  }

  close(): Promise<void> {
    return this.#objects.close();
  }

  /** The commits that changed a file, newest first, each with the nearest of its ancestors that did. */
  commitsChanging(path: string, from: string, most: number): Promise<Map<string, string[]>> {
    const words = ["rev-list", "--parents", "--topo-order", `--max-count=${most}`, from, "--", `:(top,literal)${path}`];
    return getOrCreate(this.#logs, words.join(" "), () => askGit(this.folder, ...words).then(parentsIn));
  }

  /** As the commit itself names them, though a shallow clone may lack them. */
  async parentsOf(commit: string): Promise<string[]> {
    const [header = ""] = (await this.#objects.read([commit], ({ bytes }) => bytes.toString())).values();
    return header.split("\n\n", 1)[0]?.match(/(?<=^parent )\w+$/gm) ?? [];
  }

  /** The full ids of those of these commits that the clone has. They may be abbreviated. */
  async commitsAmong(ids: string[]): Promise<string[]> {
    const names = ids.map((id) => `${id}^{commit}`);
    return [...(await this.#objects.read(names, ({ id }) => id)).values()];
  }

  /** The commit after one, on the way to the head. None, for the head itself. */
  async childOf(commit: string): Promise<string[]> {
    const words = ["rev-list", "--ancestry-path", "--topo-order", `${commit}..${this.head}`, "--"];
    const later = await askGit(this.folder, ...words);
    return later?.split("\n").slice(-2, -1) ?? [];
  }

  /** Undefined if the clone lacks either commit. */
  changesBetween(parent: string, commit: string): Promise<FileChange[] | undefined> {
    const words = ["diff-tree", "-r", "-z", "--no-renames", "--no-relative", parent, commit];
    return getOrCreate(this.#changes, `${parent} ${commit}`, () => askGit(this.folder, ...words).then(changesIn));
  }

  /** Takes blob ids or `COMMIT:PATH`, each with its path. What is not there is left out, and what is not text is empty. */
  async texts(paths: Map<string, string>): Promise<Map<string, string>> {
    const keyOf = (name: string): string => `${name} ${paths.get(name)}`;
    const kept = new Map([...paths.keys()].map((name) => [name, this.#texts.get(keyOf(name))]));
    const read = await this.#objects.read(
      [...paths.keys()].filter((name) => kept.get(name) === undefined),
      ({ type, bytes }, name) => (type === "blob" ? this.#textOf(paths.get(name) ?? "", bytes) : undefined),
    );
    const texts = new Map<string, string>();
    for (const [name, text = read.get(name)] of kept) {
      if (text === undefined) continue;
      texts.set(name, text);
      this.#texts.set(keyOf(name), text);
    }
    return texts;
  }

  async textAt(path: string, commit: string): Promise<string | undefined> {
    const [text] = (await this.texts(new Map([[`${commit}:${path}`, path]]))).values();
    return text;
  }

  /** Whether git counts a file's lines as the index does. It does not in a container, in UTF-16, or at a lone CR. */
  async hasPlainLines(path: string, commit: string): Promise<boolean> {
    if (containerOf(path)) return false;
    const isPlain = ({ bytes }: { bytes: Buffer }): boolean => !/\0|\r(?!\n)/.test(bytes.toString("latin1"));
    const [answer = false] = (await this.#objects.read([`${commit}:${path}`], isPlain)).values();
    return answer;
  }

  /** The paths of a commit's files that hold a line of text. */
  async filesHolding(text: string, commit: string): Promise<string[]> {
    const words = ["grep", "-FlzI", "--full-name", "--no-color", "--no-textconv", "--no-recurse-submodules", "-f", "-"];
    const { output = "" } = await runGit(this.folder, [...words, commit, "--", ":/"], { input: text });
    const names = output.split("\0").slice(0, -1);
    return names.map((name) => name.slice(commit.length + 1));
  }

  async versionsAt(path: string, commit: string): Promise<Version[]> {
    const text = await this.textAt(path, commit);
    return text === undefined ? [] : this.versionsOf(path, text);
  }

  versionsOf(path: string, text: string): Promise<Version[]> {
    const key = `${hashText(text)} ${path}`;
    const versions = this.#parsed.get(key) ?? parseVersions({ repo: this.#repo.name, path }, text);
    this.#parsed.set(key, versions, { size: text.length + key.length });
    return versions;
  }

  graph(): Promise<CommitGraph> {
    this.#graph ??= CommitGraph.read(this.folder, this.head);
    return this.#graph;
  }

  /** By hash, with their subjects redacted unless the repo's files are not. Many cost little more than one. */
  describeAll(hashes: string[]): Promise<Map<string, Commit>> {
    return describeCommits(hashes, this.#repo, this.folder, async () => {
      this.#merges ??= (await this.graph()).mergesTowards(this.head);
      return this.#merges;
    });
  }

  async describe(hash: string): Promise<Commit> {
    return (await this.describeAll([hash])).get(hash) as Commit;
  }

  #textOf(path: string, bytes: Buffer): string {
    const text = containerOf(path)?.unwrap([bytes]) ?? decodeFile(bytes, () => this.#encodingOf(path));
    return typeof text === "string" ? text : "";
  }

  #encodingOf(path: string): string | undefined {
    return getOrCreate(this.#encodings, path, () => encodingOf(this.root, path) ?? "");
  }
}

function changesIn(output: string | undefined): FileChange[] | undefined {
  const blobOf = (mode = "", id = ""): string | undefined => (/^:?100/.test(mode) ? id : undefined);
  if (output === undefined) return undefined;
  return inBatches(output.split("\0").slice(0, -1), 2).map(([record = "", path = ""]) => {
    const [oldMode, newMode, before, after] = record.split(" ");
    return { path, before: blobOf(oldMode, before), after: blobOf(newMode, after) };
  });
}
