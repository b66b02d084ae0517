import { type FileRef, getOrCreate, groupBy } from "@vital/model";

interface Entry {
  file: FileRef;
  /** Innermost first. */
  folders: string[];
  place: number;
}

/** Files of one name, sorted into their folders from the innermost outwards, as far as anyone asks. */
export class FileTree {
  readonly #entries: Entry[];
  readonly #branches = new Map<Entry[], Map<string | undefined, Entry[]>>();

  constructor(files: FileRef[]) {
    this.#entries = files.map((file, place) => ({ file, folders: file.path.split("/").reverse().slice(1), place }));
  }

  /**
   * All that can be among the best few for a path, in their order: those whose whole path is its end, and the first few of
   * those that share each number of its folders.
   */
  closestTo(folders: string[], few: number): FileRef[] {
    const found = new Set<Entry>();
    let entries: Entry[] | undefined = this.#entries;
    for (let depth = 0; entries; depth++) {
      const here: Entry[] = entries;
      const branches = getOrCreate(this.#branches, here, () => groupBy(here, (entry) => entry.folders[depth]));
      for (const entry of [...here.slice(0, few), ...(branches.get(undefined) ?? [])]) found.add(entry);
      const folder = folders.at(-1 - depth);
      entries = folder === undefined ? undefined : branches.get(folder);
    }
    return [...found].sort((a, b) => a.place - b.place).map(({ file }) => file);
  }
}
