import { join } from "node:path";
import { ignoredFolders, workingTreeAround } from "@vital/git";
import { DEPENDENCY_FOLDERS } from "@vital/ingest";
import { inFolder, inGitFolder } from "./meaning.ts";
import { TreeWatch } from "./tree-watch.ts";

/** The folders themselves are watched, so that `git init` is noticed. */
const NEVER_READ = new RegExp(`(^|[/\\\\])(\\.git|\\.hg|\\.jj|\\.vital|${[...DEPENDENCY_FOLDERS].join("|")})[/\\\\]`);
const BULK_OF_GIT = ["objects", "logs", "lfs", "modules", "rr-cache"];

/** One repo's folder and branches, and whether the index is behind them. */
export class FollowedRepo {
  readonly name: string;
  readonly source: string;
  isDue = true;
  /** Whether it has been refreshed since it was first followed, and the last refresh succeeded. */
  isIndexed = false;
  /** Why it is polled rather than watched. */
  unwatchable: unknown;
  /** How many refreshes have failed in a row, and when to try the next. */
  failures = 0;
  retryAt = 0;
  readonly #ignored: string[];
  readonly #files: TreeWatch;
  readonly #git: TreeWatch;

  constructor({ name, source }: { name: string; source: string }, ignored: string[], onChange: () => void) {
    this.name = name;
    this.source = source;
    this.#ignored = ignored;
    const fallDue = (): void => {
      this.isDue = true;
      onChange();
    };
    this.#files = new TreeWatch(fallDue);
    this.#git = new TreeWatch(fallDue);
  }

  /** Must come before a refresh, which then covers whatever happened while nothing was watching. */
  async prepare(): Promise<void> {
    this.isDue = false;
    if (this.unwatchable) return;
    await this.#closeGaps().catch(async (error) => {
      this.unwatchable = error;
      await this.close();
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.#files.close(), this.#git.close()]);
  }

  async #closeGaps(): Promise<void> {
    const { source } = this;
    const root = workingTreeAround(source)?.commonFolder;
    // What git ignores may have changed with either.
    if (!this.#files.hasGaps && !(root && this.#git.hasGaps)) return;
    const within = (folder: string, paths: string[]): string[] => paths.map((path) => join(folder, path));
    const paths = [...this.#ignored, ...within(source, await ignoredFolders(source))];
    await this.#files.cover({ root: source, ignore: { paths, pattern: NEVER_READ }, meaningOf: inFolder });
    if (root) await this.#git.cover({ root, ignore: { paths: within(root, BULK_OF_GIT) }, meaningOf: inGitFolder });
  }
}
