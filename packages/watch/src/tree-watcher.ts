import { readdirSync } from "node:fs";
import { relative } from "node:path";
import type { Effect } from "./classify-events.ts";
import { type Event, type Ignored, type Subscription, subscribe } from "./subscribe.ts";

/** With this many events in one burst, the system may have dropped some. */
const MOST_RELIABLE_EVENTS = 2000;
const MOST_SUBTREES = 64;

export interface Tree {
  root: string;
  ignore: Ignored;
  classify(event: Event, root: string): Effect;
}

function hasFolders(folder: string): boolean {
  try {
    return readdirSync(folder, { withFileTypes: true }).some((entry) => entry.isDirectory());
  } catch {
    return false;
  }
}

/**
 * Watches a folder to any depth. On Linux, the library watches only the top of a subtree that is moved in or created all
 * at once, so each such subtree gets a subscription of its own.
 */
export class TreeWatcher {
  readonly #onChange: () => void;
  readonly #subtrees = new Map<string, Subscription>();
  readonly #newFolders = new Set<string>();
  #watched: { tree: Tree; subscription: Subscription } | undefined;
  #needsRescan = true;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Whether `sync` has anything to do. */
  get needsSync(): boolean {
    return this.#needsRescan || this.#newFolders.size > 0;
  }

  /** Throws if the tree cannot be watched. */
  async sync(tree: Tree): Promise<void> {
    const isWanted = (folder: string): boolean => !tree.ignore.pattern?.test(`${relative(tree.root, folder)}/`);
    const newFolders = [...this.#newFolders].filter((folder) => isWanted(folder) && hasFolders(folder));
    this.#newFolders.clear();
    const isSame = !this.#needsRescan && this.#watched?.tree.ignore.paths.join() === tree.ignore.paths.join();
    this.#needsRescan = false;
    const isFew = this.#subtrees.size + newFolders.length <= MOST_SUBTREES;
    if (isSame && isFew && (await this.#addSubtrees(newFolders, tree))) return;
    // First, because the library lists a folder again only once nothing is subscribed to it.
    await this.close();
    this.#watched = { tree, subscription: await this.#subscribe(tree.root, tree) };
  }

  async close(): Promise<void> {
    const [subtrees, root] = [[...this.#subtrees.values()], this.#watched?.subscription];
    this.#subtrees.clear();
    this.#watched = undefined;
    await Promise.all([...subtrees, root].map((subscription) => subscription?.unsubscribe()));
  }

  /** False if a folder that still exists could not be watched. */
  async #addSubtrees(folders: string[], tree: Tree): Promise<boolean> {
    for (const folder of folders) {
      await this.#subtrees.get(folder)?.unsubscribe();
      const subscription = await this.#subscribe(folder, tree).catch(() => undefined);
      if (subscription) this.#subtrees.set(folder, subscription);
      else if (hasFolders(folder)) return false;
    }
    return true;
  }

  #subscribe(folder: string, { root, ignore, classify }: Tree): Promise<Subscription> {
    return subscribe(folder, ignore, (events) => {
      const isLost = !events || events.length >= MOST_RELIABLE_EVENTS;
      const effects = isLost ? ["rescan"] : events.map((event) => classify(event, root));
      for (const [index, { path }] of events?.entries() ?? [])
        if (effects[index] === "new-folder") this.#newFolders.add(path);
      this.#needsRescan ||= effects.includes("rescan");
      if (effects.some((effect) => effect !== "nothing")) this.#onChange();
    });
  }
}
