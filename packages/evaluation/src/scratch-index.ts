// Tasks edit code, so they get a copy of it, and an index of their own.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { copyRepos, type Environment, openEnvironment, perform } from "@vital/engine/evaluating";
import { ALL_REPOS, compareText, type FileRef, fileId, hashText, type Snapshot } from "@vital/model";

export interface FileText extends FileRef {
  text: string;
}

export class ScratchIndex {
  readonly environment: Environment;
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), "vital-eval-")));
  readonly #repos = join(this.#root, "repos");
  /** What the last edit replaced. */
  #originals: FileText[] = [];

  constructor() {
    // With a configuration of its own, it never takes one from a folder above.
    this.#configure([]);
    this.environment = openEnvironment({ cwd: this.#root, store: "store" });
  }

  /** Copies and indexes repos. `from` says what the sources mean: its working folder, configuration and store. */
  async fill(sources: string[], from: Environment = this.environment): Promise<void> {
    this.#configure(await copyRepos(sources, from, this.#repos));
    await perform("index", {}, this.environment);
  }

  /** Replaces all that it has with one repo of these files. */
  async replace(repo: string, files: Omit<FileText, "repo">[]): Promise<void> {
    rmSync(this.#repos, { recursive: true, force: true });
    this.#configure([{ source: join(this.#repos, repo) }]);
    await this.#write(files.map((file) => ({ ...file, repo })));
  }

  /** The new texts hold until `undo`. */
  async edit(files: FileText[]): Promise<void> {
    await this.undo();
    this.#originals = await this.read((snapshot) => snapshot.files(files));
    await this.#write(files);
  }

  async undo(): Promise<void> {
    if (this.#originals.length > 0) await this.#write(this.#originals.splice(0));
  }

  read<T>(work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
    return this.environment.store.read(ALL_REPOS, work);
  }

  async fingerprint(): Promise<string> {
    const files = await this.read((snapshot) => snapshot.allFiles());
    const rows = files.map((file) => `${fileId(file)} ${file.hash}`);
    return hashText(rows.sort(compareText).join("\n"));
  }

  async close(): Promise<void> {
    await this.environment.store.close();
    rmSync(this.#root, { recursive: true, force: true });
  }

  #configure(repos: { source: string }[]): void {
    writeFileSync(join(this.#root, "vital.config.json"), JSON.stringify({ repos }));
  }

  async #write(files: FileText[]): Promise<void> {
    for (const file of files) {
      const path = join(this.#repos, fileId(file));
      mkdirSync(dirname(path), { recursive: true });
      // A copy of a read-only file is read-only too.
      rmSync(path, { force: true });
      writeFileSync(path, file.text);
    }
    await perform("index", {}, this.environment);
  }
}

/** Those of one run, which are closed together. */
export class ScratchIndexes {
  readonly #all: ScratchIndex[] = [];

  open(): ScratchIndex {
    const scratch = new ScratchIndex();
    this.#all.push(scratch);
    return scratch;
  }

  async close(): Promise<void> {
    for (const scratch of this.#all.splice(0)) await scratch.close();
  }
}
