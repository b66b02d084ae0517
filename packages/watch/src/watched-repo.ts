import { join } from "node:path";
import { ignoredFolders, workingTreeAround } from "@vital/git";
import { DEPENDENCY_FOLDERS } from "@vital/ingest/file-kinds";
import { classifyFileEvent, classifyGitEvent } from "./classify-events.ts";
import { TreeWatcher } from "./tree-watcher.ts";

/** The folders themselves are watched, so that `git init` is noticed. */
const NEVER_READ = new RegExp(`(^|[/\\\\])(\\.git|\\.hg|\\.jj|\\.vital|${[...DEPENDENCY_FOLDERS].join("|")})[/\\\\]`);
const LARGE_GIT_FOLDERS = ["objects", "logs", "lfs", "modules", "rr-cache"];

/** Watches one repo's files and git refs, and records whether it needs a refresh. */
export class WatchedRepo {
  readonly name: string;
  readonly source: string;
  needsRefresh = true;
  /** Whether it has been refreshed since it was first watched, and the last refresh succeeded. */
  isIndexed = false;
  /** Why it is polled rather than watched. */
  watchError: unknown;
  /** How many refreshes have failed in a row, and when to try the next. */
  failures = 0;
  retryAt = 0;
  readonly #ignored: string[];
  readonly #files: TreeWatcher;
  readonly #git: TreeWatcher;

  constructor({ name, source }: { name: string; source: string }, ignored: string[], onChange: () => void) {
    this.name = name;
    this.source = source;
    this.#ignored = ignored;
    const markChanged = (): void => {
      this.needsRefresh = true;
      onChange();
    };
    this.#files = new TreeWatcher(markChanged);
    this.#git = new TreeWatcher(markChanged);
  }

  /** Call it before a refresh, so that the refresh picks up whatever changed while nothing was watching. */
  async prepare(): Promise<void> {
    this.needsRefresh = false;
    if (this.watchError) return;
    await this.#syncWatchers().catch(async (error) => {
      this.watchError = error;
      await this.close();
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.#files.close(), this.#git.close()]);
  }

  async #syncWatchers(): Promise<void> {
    const { source } = this;
    const root = workingTreeAround(source)?.commonFolder;
    // A change in either folder may change what git ignores.
    if (!this.#files.needsSync && !(root && this.#git.needsSync)) return;
    const within = (folder: string, paths: string[]): string[] => paths.map((path) => join(folder, path));
    const paths = [...this.#ignored, ...within(source, await ignoredFolders(source))];
    await this.#files.sync({ root: source, ignore: { paths, pattern: NEVER_READ }, classify: classifyFileEvent });
    if (root)
      await this.#git.sync({ root, ignore: { paths: within(root, LARGE_GIT_FOLDERS) }, classify: classifyGitEvent });
  }
}
