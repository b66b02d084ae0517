// Starting git costs far more than reading an object, so one process reads them all.
import { VitalError } from "@vital/model";
import { type RunningGit, startGit } from "./run-git.ts";

export interface GitObject {
  id: string;
  type: string;
  bytes: Buffer;
}

const NEWLINE = 0x0a;

/** Reads objects as they are stored, so no filter runs. It must be closed. */
export class ObjectReader {
  readonly #folder: string;
  #git: RunningGit | undefined;
  #unread = Buffer.alloc(0);
  #turn: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /**
   * Takes ids, or names such as `COMMIT:PATH`, and keeps only what `convert` makes of each object. What is not there is
   * left out. So is all that follows an object which a partial clone lacks, since git ends there.
   */
  read<T>(names: string[], convert: (object: GitObject, name: string) => T): Promise<Map<string, T>> {
    const valid = names.filter((name) => !name.includes("\n"));
    const objects = this.#turn.then(() => this.#readNow(valid, convert));
    // Answers that are left unread would be taken for the next call's.
    this.#turn = objects.catch(() => this.#stop());
    return objects;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#turn;
    await this.#stop();
  }

  async #readNow<T>(names: string[], convert: (object: GitObject, name: string) => T): Promise<Map<string, T>> {
    const objects = new Map<string, T>();
    if (names.length === 0) return objects;
    if (this.#isClosed)
      throw new VitalError("failure", `The repository at ${this.#folder} was read after it was closed.`);
    this.#git ??= startGit(this.#folder, ["cat-file", "--batch"]);
    this.#git.write(`${names.join("\n")}\n`);
    for (const name of names) {
      const [, id, type = "", size] = /^(\w+) (\w+) (\d+)\n$/.exec(await this.#line()) ?? [];
      const bytes = id && (await this.#take(Number(size) + 1));
      if (!this.#git) break;
      if (id && bytes) objects.set(name, convert({ id, type, bytes: bytes.subarray(0, -1) }, name));
    }
    return objects;
  }

  async #line(): Promise<string> {
    while (this.#git && !this.#unread.includes(NEWLINE)) await this.#fill(this.#unread.length + 1);
    return (await this.#take(this.#unread.indexOf(NEWLINE) + 1)).toString();
  }

  async #take(size: number): Promise<Buffer> {
    if (this.#unread.length < size) await this.#fill(size);
    const bytes = this.#unread.subarray(0, size);
    this.#unread = this.#unread.subarray(size);
    return bytes;
  }

  async #fill(size: number): Promise<void> {
    const chunks: Buffer[] = [this.#unread];
    for (let length = this.#unread.length; length < size; ) {
      const chunk = await this.#git?.read();
      if (!chunk) return this.#stop();
      chunks.push(chunk);
      length += chunk.length;
    }
    this.#unread = Buffer.concat(chunks);
  }

  async #stop(): Promise<void> {
    const git = this.#git;
    [this.#git, this.#unread] = [undefined, Buffer.alloc(0)];
    await git?.stop();
  }
}
