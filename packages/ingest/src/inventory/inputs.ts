// The files that an inventory is made from, and whether they have changed since.
import type { Tree } from "@vital/git";
import { EXTRACTOR_VERSION } from "@vital/languages/version";
import { hashText, type InventoryParts } from "@vital/model";
import type { Discovery, StampedFile } from "../discover/discover.ts";

type Inputs = Omit<InventoryParts["inputs"], "releasesStamp">;

/** A repo's manifests and lock files, and the other files that those may name. */
export class InputFiles {
  readonly root: string;
  readonly packagePaths: string[];
  readonly #isCommit: boolean;
  readonly #files: Map<string, StampedFile>;
  readonly #asked = new Set<string>();

  constructor({ root, isCommit }: Pick<Tree, "root" | "isCommit">, { files, packageFiles }: Discovery) {
    this.root = root;
    this.packagePaths = packageFiles.map(({ path }) => path);
    this.#isCommit = isCommit;
    this.#files = new Map(
      [...(packageFiles.length > 0 ? files : []), ...packageFiles].map((file) => [file.path, file]),
    );
  }

  /** A miss is noted too, since a file that comes later may change what is read. */
  find(path: string): StampedFile | undefined {
    this.#asked.add(path);
    return this.#files.get(path);
  }

  /** What has been asked for so far. */
  get inputs(): Inputs {
    return { stamp: this.#listStamp(), files: [...this.#asked].map((path) => [path, this.#stampOf(path)]) };
  }

  areAsIn({ stamp, files }: Inputs): boolean {
    return stamp === this.#listStamp() && files.every(([path, old]) => old !== "" && old === this.#stampOf(path));
  }

  #listStamp(): string {
    return hashText(JSON.stringify([EXTRACTOR_VERSION, this.packagePaths]));
  }

  /** Null if there is no such file, and empty if only reading it can tell. */
  #stampOf(path: string): string | null {
    const file = this.#files.get(path);
    const stamp = file && ((this.#isCommit && file.blob) || file.stamp);
    return stamp === undefined ? null : stamp && stamp + (file?.encoding ?? "");
  }
}
