import { readdirSync } from "node:fs";
import { relative } from "node:path";
import type { Meaning } from "./meaning.ts";
import { type Event, type Ignored, type Subscription, subscribe } from "./subscribe.ts";

/** After so many at once, the system may have dropped some. */
const FLOOD = 2000;
const MOST_BRANCHES = 64;

export interface Tree {
  root: string;
  ignore: Ignored;
  meaningOf(event: Event, root: string): Meaning;
}

function hasFolders(folder: string): boolean {
  try {
    return readdirSync(folder, { withFileTypes: true }).some((entry) => entry.isDirectory());
  } catch {
    return false;
  }
}

/**
 * Watches all of one tree. On Linux, the library watches only the top of a branch that is moved in or made at one go,
 * so each such branch gets a subscription of its own.
 */
export class TreeWatch {
  readonly #onChange: () => void;
  readonly #branches = new Map<string, Subscription>();
  readonly #newFolders = new Set<string>();
  #watched: { tree: Tree; subscription: Subscription } | undefined;
  #isReshaped = true;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Whether `cover` has anything to do. */
  get hasGaps(): boolean {
    return this.#isReshaped || this.#newFolders.size > 0;
  }

  /** Throws if the tree cannot be watched. */
  async cover(tree: Tree): Promise<void> {
    const isWanted = (folder: string): boolean => !tree.ignore.pattern?.test(`${relative(tree.root, folder)}/`);
    const newFolders = [...this.#newFolders].filter((folder) => isWanted(folder) && hasFolders(folder));
    this.#newFolders.clear();
    const isSame = !this.#isReshaped && this.#watched?.tree.ignore.paths.join() === tree.ignore.paths.join();
    this.#isReshaped = false;
    const isFew = this.#branches.size + newFolders.length <= MOST_BRANCHES;
    if (isSame && isFew && (await this.#addBranches(newFolders, tree))) return;
    // First, because the library lists a folder again only once nothing is subscribed to it.
    await this.close();
    this.#watched = { tree, subscription: await this.#subscribe(tree.root, tree) };
  }

  async close(): Promise<void> {
    const [branches, trunk] = [[...this.#branches.values()], this.#watched?.subscription];
    this.#branches.clear();
    this.#watched = undefined;
    await Promise.all([...branches, trunk].map((subscription) => subscription?.unsubscribe()));
  }

  /** False if one could not be watched, and is still there. */
  async #addBranches(folders: string[], tree: Tree): Promise<boolean> {
    for (const folder of folders) {
      await this.#branches.get(folder)?.unsubscribe();
      const branch = await this.#subscribe(folder, tree).catch(() => undefined);
      if (branch) this.#branches.set(folder, branch);
      else if (hasFolders(folder)) return false;
    }
    return true;
  }

  #subscribe(folder: string, { root, ignore, meaningOf }: Tree): Promise<Subscription> {
    return subscribe(folder, ignore, (events) => {
      const isLost = !events || events.length >= FLOOD;
      const meanings = isLost ? ["reshaped"] : events.map((event) => meaningOf(event, root));
      for (const [index, { path }] of events?.entries() ?? [])
        if (meanings[index] === "grown") this.#newFolders.add(path);
      this.#isReshaped ||= meanings.includes("reshaped");
      if (meanings.some((meaning) => meaning !== "nothing")) this.#onChange();
    });
  }
}
