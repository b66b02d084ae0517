import { randomUUID } from "node:crypto";
import { access, constants, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, hashText, messageOf, VitalError } from "@vital/model";

/** One JSON file for each key. Each is renamed into place, so a killed process leaves none half written. */
export class DiskCache {
  readonly folder: string;
  readonly #remedy: string;
  readonly #pending = new Map<string, Promise<unknown>>();

  /** The remedy is for a folder that cannot be written. */
  constructor(folder: string, remedy: string) {
    this.folder = folder;
    this.#remedy = remedy;
  }

  /** What was kept under the key, or else what `work` gives. Callers with one key share the work. */
  getOrCompute<T>(key: unknown, work: () => Promise<T>): Promise<T> {
    const file = join(this.folder, `${hashText(JSON.stringify(key))}.json`);
    const result = this.#pending.get(file) ?? this.#readOrCompute(file, work).finally(() => this.#pending.delete(file));
    this.#pending.set(file, result);
    return result as Promise<T>;
  }

  async #readOrCompute<T>(file: string, work: () => Promise<T>): Promise<T> {
    try {
      return JSON.parse(await readFile(file, "utf8"));
    } catch {
      // What is missing or damaged is made again.
    }
    // Before the work, which may cost money.
    await this.#writing(() => mkdir(this.folder, { recursive: true, mode: 0o700 }));
    await this.#writing(() => access(this.folder, constants.W_OK));
    const value = await work();
    const partial = join(this.folder, `${randomUUID()}.partial`);
    await this.#writing(() => writeFile(partial, JSON.stringify(value)).then(() => rename(partial, file)));
    return value;
  }

  async #writing(write: () => Promise<unknown>): Promise<void> {
    await write().catch((cause) => {
      const message = `Cannot write in ${this.folder} (${codeOf(cause) ?? messageOf(cause)}). ${this.#remedy}`;
      throw new VitalError("failure", message, { cause });
    });
  }
}
