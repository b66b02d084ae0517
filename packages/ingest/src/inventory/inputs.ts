// The files that an inventory is made from, and which of them have changed since.
import type { Tree } from "@vital/git";
import { hashText, type InputState, type InventoryParts } from "@vital/model";
import { decodeFile } from "@vital/text";
import type { Discovery, StampedFile } from "../discover/discover.ts";
import { readFound } from "../extract/read-found.ts";

const MOST_BYTES = 64 * 2 ** 20;

/** A repo's manifests and lock files, and the other files that those may name. */
export class InputFiles {
  readonly packagePaths: string[];
  readonly #tree: Pick<Tree, "root" | "isCommit">;
  readonly #files: Map<string, StampedFile>;
  readonly #states = new Map<string, InputState>();

  constructor(tree: Pick<Tree, "root" | "isCommit">, { files, packageFiles }: Discovery) {
    this.packagePaths = packageFiles.map(({ path }) => path);
    this.#tree = tree;
    this.#files = new Map(
      [...(packageFiles.length > 0 ? files : []), ...packageFiles].map((file) => [file.path, file]),
    );
  }

  /** Undefined if there is no such file. That is noted too, since one that comes later may change what is read. */
  read(path: string): string | { reason: string } | undefined {
    const bytes = this.#bytesOf(path);
    if (!bytes || "reason" in bytes) return bytes;
    return decodeFile(bytes, () => this.#files.get(path)?.encoding) ?? { reason: "binary" };
  }

  /** Of every manifest and lock file, and of the other paths that were asked for. */
  states(): InputState[] {
    for (const path of this.packagePaths) if (!this.#states.has(path)) this.#bytesOf(path);
    return [...this.#states.values()];
  }

  /** The paths that are new, changed or gone. It reads only the files whose stamps differ. */
  changedSince({ files }: InventoryParts["inputs"]): string[] {
    const changed = files.filter((state) => {
      const [path, stamp, hash] = state;
      if (stamp && stamp === this.#stampOf(path)) this.#states.set(path, state);
      else this.#bytesOf(path);
      return this.#states.get(path)?.[2] !== hash;
    });
    return [...changed.map(([path]) => path), ...this.packagePaths.filter((path) => !this.#states.has(path))];
  }

  /** Forgets what was asked for, before the files are read again. */
  reset(): void {
    this.#states.clear();
  }

  #bytesOf(path: string): Buffer | { reason: string } | undefined {
    const bytes = this.#files.has(path) ? readFound(this.#tree.root, path, MOST_BYTES) : undefined;
    if (!bytes) this.#states.set(path, [path]);
    else if ("reason" in bytes) this.#states.set(path, [path, "", bytes.reason]);
    else this.#states.set(path, [path, this.#stampOf(path), hashText(bytes) + (this.#files.get(path)?.encoding ?? "")]);
    return bytes;
  }

  /** Empty if only reading it can tell. */
  #stampOf(path: string): string {
    const { blob, stamp = "", encoding = "" } = this.#files.get(path) ?? {};
    const ofBytes = (this.#tree.isCommit && blob) || stamp;
    return ofBytes && ofBytes + encoding;
  }
}
