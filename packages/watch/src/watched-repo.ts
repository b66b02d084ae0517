import { join } from "node:path";
import { ignoredFolders, workingTreeAround } from "@vital/git";
import { DEPENDENCY_FOLDERS, Includes } from "@vital/ingest/file-kinds";
import type { RepoRecord } from "@vital/model";
import { classifyFileEvent, classifyGitEvent } from "./classify-events.ts";
import { CodeOwnersWatcher } from "./code-owners-watcher.ts";
import { TreeWatcher } from "./tree-watcher.ts";

/** The folders themselves are watched, so that `git init` is noticed. */
const NEVER_READ = new RegExp(`(^|[/\\\\])(\\.git|\\.hg|\\.jj|\\.vital|${[...DEPENDENCY_FOLDERS].join("|")})[/\\\\]`);
const LARGE_GIT_FOLDERS = ["objects", "logs", "lfs", "modules", "rr-cache"];

export type RepoFolder = Pick<RepoRecord, "name" | "source" | "parent" | "includes" | "nested">;

const watchedPartOf = ({ includes, nested }: RepoFolder): string => JSON.stringify([includes, nested]);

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
  #folder: RepoFolder;
  #isSynced = false;
  readonly #ignored: string[];
  readonly #files: TreeWatcher;
  readonly #git: TreeWatcher;
  readonly #codeOwners: CodeOwnersWatcher;

  constructor(folder: RepoFolder, ignored: string[], onChange: () => void) {
    this.name = folder.name;
    this.source = folder.source;
    this.#folder = folder;
    this.#ignored = ignored;
    const markChanged = (): void => {
      this.needsRefresh = true;
      onChange();
    };
    this.#files = new TreeWatcher(markChanged);
    this.#git = new TreeWatcher(markChanged);
    this.#codeOwners = new CodeOwnersWatcher(markChanged);
  }

  get folder(): RepoFolder {
    return this.#folder;
  }

  /** Another index may have changed which parts of the folder are read. */
  set folder(folder: RepoFolder) {
    if (watchedPartOf(folder) !== watchedPartOf(this.#folder)) [this.needsRefresh, this.#isSynced] = [true, false];
    this.#folder = folder;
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
    this.#codeOwners.close();
    await Promise.all([this.#files.close(), this.#git.close()]);
  }

  async #syncWatchers(): Promise<void> {
    const { source } = this;
    const checkout = workingTreeAround(source);
    if (checkout && checkout.root !== source) this.#codeOwners.sync(checkout.root);
    const root = checkout?.commonFolder;
    // A change in either folder may change what git ignores.
    if (this.#isSynced && !this.#files.needsSync && !(root && this.#git.needsSync)) return;
    this.#isSynced = true;
    const within = (folder: string, paths: string[]): string[] => paths.map((path) => join(folder, path));
    const includes = new Includes(this.#folder.includes);
    const unread = (await ignoredFolders(source)).filter((folder) => !includes.mayMatchIn(folder));
    // Each of those has a watcher of its own.
    const nested = this.#folder.nested?.map(([path]) => path) ?? [];
    const paths = [...this.#ignored, ...within(source, [...unread, ...nested])];
    await this.#files.sync({
      root: source,
      ignore: { paths, pattern: NEVER_READ },
      classify: classifyFileEvent,
    });
    if (root)
      await this.#git.sync({ root, ignore: { paths: within(root, LARGE_GIT_FOLDERS) }, classify: classifyGitEvent });
  }
}
