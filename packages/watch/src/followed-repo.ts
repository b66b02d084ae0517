import { DEPENDENCY_FOLDERS, ignoredFolders } from "@vital/ingest";
import { workingTreeAround } from "@vital/ingest/on-disk";
import { messageOf } from "@vital/model";
import { inFolder, inGitFolder, type Meaning } from "./meaning.ts";
import { type Event, type Subscription, subscribe } from "./subscribe.ts";

/** The folders themselves are watched, so that `git init` is noticed. */
const NEVER_READ = new RegExp(`(^|[/\\\\])(\\.git|\\.hg|\\.jj|\\.vital|${[...DEPENDENCY_FOLDERS].join("|")})[/\\\\]`);
const BULK_OF_GIT = ["objects", "logs", "lfs", "modules", "rr-cache"];
/** The library would take any other name for a pattern. */
const PLAIN_PATH = /^[^*?![\]{}()|\\]+$/;
/** After so many at once, the system may have dropped some. */
const FLOOD = 2000;

/** One repo's folder and branches, and whether the index is behind them. */
export class FollowedRepo {
  readonly name: string;
  readonly source: string;
  isDue = true;
  /** Why it is polled rather than watched. */
  unwatchable: string | undefined;
  /** How many refreshes have failed in a row, and when to try the next. */
  failures = 0;
  retryAt = 0;
  readonly #ignored: string[];
  readonly #onChange: () => void;
  readonly #subscriptions: Subscription[] = [];
  #isReshaped = true;

  constructor({ name, source }: { name: string; source: string }, ignored: string[], onChange: () => void) {
    this.name = name;
    this.source = source;
    this.#ignored = ignored;
    this.#onChange = onChange;
  }

  /** Must come before a refresh, which then covers whatever happened while nothing was watching. */
  async prepare(): Promise<void> {
    if (this.#isReshaped && !this.unwatchable) {
      this.#isReshaped = false;
      await this.#subscribeAnew().catch(async (error) => {
        this.unwatchable = messageOf(error);
        await this.close();
      });
    }
    this.isDue = false;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#subscriptions.splice(0).map((subscription) => subscription.unsubscribe()));
  }

  async #subscribeAnew(): Promise<void> {
    // First, because the library lists a folder again only once nothing is subscribed to it.
    await Promise.all(this.#subscriptions.splice(0).map((subscription) => subscription.unsubscribe()));
    const { source } = this;
    const ignored = [...this.#ignored, ...(await ignoredFolders(source))].filter((path) => PLAIN_PATH.test(path));
    await this.#watch(source, [NEVER_READ, ...ignored], inFolder);
    const tree = workingTreeAround(source);
    if (tree) await this.#watch(tree.commonFolder, BULK_OF_GIT, inGitFolder);
  }

  async #watch(
    root: string,
    ignore: (string | RegExp)[],
    meaningOf: (event: Event, root: string) => Meaning,
  ): Promise<void> {
    const onEvents = (events?: Event[]): void => {
      const meanings = events && events.length < FLOOD ? events.map((event) => meaningOf(event, root)) : ["reshaped"];
      if (meanings.every((meaning) => meaning === "nothing")) return;
      this.#isReshaped ||= meanings.includes("reshaped");
      this.isDue = true;
      this.#onChange();
    };
    this.#subscriptions.push(await subscribe(root, ignore, onEvents));
  }
}
