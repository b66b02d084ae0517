// Reads a repo's commits, but never with log, show or diff: those run programs that a repo's configuration names.
import { askGit, encodingOf, runGit, runGitForBytes, workingTreeAround } from "@vital/git";
import { containerOf, parseVersions, type Version } from "@vital/ingest/moves";
import { getOrCreate, inBatches, type RepoOrigin } from "@vital/model";
import type { Commit } from "@vital/provenance/results";
import { decodeFile } from "@vital/text";
import { CommitGraph, parentsIn } from "./commit-graph.ts";
import { type DescribedRepo, describeCommits } from "./describe-commits.ts";

const OBJECTS_A_CALL = 200;

/** A file that a commit changed, with its blob on each side that has it. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
}

/** Paths here start at git's root, which may lie above the indexed folder. So do the ids of its versions. */
export class CommitReader {
  /** The indexed commit, which it has. */
  readonly head: string;
  /** A checkout, or a clone that is leased. */
  readonly folder: string;
  readonly #repo: RepoOrigin & DescribedRepo;
  readonly #parsed = new Map<string, Map<string, Promise<Version[]>>>();
  readonly #encodings = new Map<string, string>();
  #graph: Promise<CommitGraph> | undefined;
  #merges: Map<string, string> | undefined;

  constructor(repo: RepoOrigin & DescribedRepo, folder: string, head: string) {
    this.head = head;
    this.#repo = repo;
    this.folder = folder;
  }

  /** The commits that changed a file, newest first, each with the nearest of its ancestors that did. */
  async commitsChanging(path: string, from: string, most: number): Promise<Map<string, string[]>> {
    const words = ["rev-list", "--parents", "--topo-order", `--max-count=${most}`, from, "--", `:(top,literal)${path}`];
    return parentsIn(await askGit(this.folder, ...words));
  }

  /** As the commit itself names them, though a shallow clone may lack them. */
  async parentsOf(commit: string): Promise<string[]> {
    const [header = ""] = (await askGit(this.folder, "cat-file", "commit", commit))?.split("\n\n", 1) ?? [];
    return header.match(/(?<=^parent )\w+$/gm) ?? [];
  }

  /** The commit after one, on the way to the head. None, for the head itself. */
  async childOf(commit: string): Promise<string[]> {
    const words = ["rev-list", "--ancestry-path", "--topo-order", `${commit}..${this.head}`, "--"];
    const later = await askGit(this.folder, ...words);
    return later?.split("\n").slice(-2, -1) ?? [];
  }

  /** Undefined if the clone lacks either commit. */
  async changesBetween(parent: string, commit: string): Promise<FileChange[] | undefined> {
    const output = await askGit(this.folder, "diff-tree", "-r", "-z", "--no-renames", "--no-relative", parent, commit);
    const blobOf = (mode = "", id = ""): string | undefined => (/^:?100/.test(mode) ? id : undefined);
    if (output === undefined) return undefined;
    return inBatches(output.split("\0").slice(0, -1), 2).map(([record = "", path = ""]) => {
      const [oldMode, newMode, before, after] = record.split(" ");
      return { path, before: blobOf(oldMode, before), after: blobOf(newMode, after) };
    });
  }

  /** Takes blob ids or `COMMIT:PATH`, each with its path. What is not there is left out, and what is not text is empty. */
  async texts(paths: Map<string, string>): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    const names = [...paths.keys()].filter((name) => !name.includes("\n"));
    // A container may be of any size, and many at once would be more than git may print.
    const isContainer = (name: string): boolean => containerOf(paths.get(name) ?? "") !== undefined;
    const plain = names.filter((name) => !isContainer(name));
    for (const batch of [...inBatches(plain, OBJECTS_A_CALL), ...inBatches(names.filter(isContainer), 1)]) {
      const input = `${batch.join("\n")}\n`;
      const { output = Buffer.alloc(0) } = await runGitForBytes(this.folder, ["cat-file", "--batch"], { input });
      let at = 0;
      for (const name of batch) {
        const start = output.indexOf("\n", at) + 1;
        const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("latin1", at, start)) ?? [];
        if (type === "blob")
          texts.set(name, this.#textOf(paths.get(name) ?? "", output.subarray(start, start + Number(size))));
        at = type ? start + Number(size) + 1 : start;
      }
    }
    return texts;
  }

  /** The paths of a commit's files that hold a line of text. */
  async filesHolding(text: string, commit: string): Promise<string[]> {
    const words = ["grep", "-FlzI", "--full-name", "--no-color", "--no-textconv", "--no-recurse-submodules", "-f", "-"];
    const { output = "" } = await runGit(this.folder, [...words, commit, "--", ":/"], { input: text });
    const names = output.split("\0").slice(0, -1);
    return names.map((name) => name.slice(commit.length + 1));
  }

  async versionsAt(path: string, commit: string): Promise<Version[]> {
    const [text] = (await this.texts(new Map([[`${commit}:${path}`, path]]))).values();
    return text === undefined ? [] : this.versionsOf(path, text);
  }

  versionsOf(path: string, text: string): Promise<Version[]> {
    const ofPath = getOrCreate(this.#parsed, path, () => new Map<string, Promise<Version[]>>());
    // Neighbouring commits ask for the same text, and then never again.
    if (ofPath.size > 4) ofPath.delete(ofPath.keys().next().value ?? "");
    return getOrCreate(ofPath, text, () => parseVersions({ repo: this.#repo.name, path }, text));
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
    const root = workingTreeAround(this.folder)?.root ?? this.folder;
    return getOrCreate(this.#encodings, path, () => encodingOf(root, path) ?? "");
  }
}
