// Keeps a store current, for `watch` and for the servers.
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { storedRepos } from "@vital/ingest";
import { isFolderHere } from "@vital/ingest/on-disk";
import { type IndexReport, type RepoOrigin, VitalError } from "@vital/model";
import { Keeper, type Refresher } from "@vital/watch";
import type { IndexRequest, VitalOptions } from "./api.ts";
import { type Environment, openEnvironment, STORE_FOLDER } from "./environment.ts";
import { configuredRepos, repoRequests } from "./repo-requests.ts";
import { unindexedWorktree } from "./worktrees.ts";

export type { Keeper };

export interface Keeping extends Pick<Refresher, "onRun" | "onNotice"> {
  sources: string[];
  /** A server has another process do it. */
  index(request: IndexRequest): Promise<IndexReport>;
}

export const ownFolders = ({ team, storeName }: Environment): string[] => (team ? [] : [storeName]);

export const listRepos = async ({ store }: Environment): Promise<RepoOrigin[] | undefined> =>
  (await store.exists()) ? store.read((snapshot) => snapshot.repos()) : undefined;

/** A server keeps every repo of its store current, and not only those that it was given. */
export function keeperFor(environment: Environment, { sources, index, ...listeners }: Keeping): Keeper {
  return new Keeper({
    async begin(onProgress): Promise<IndexReport> {
      const request = await firstIndex(sources, environment);
      return request ? index({ ...request, onProgress }) : { repos: [], undecided: [] };
    },
    list: () => listRepos(environment),
    refresh: (repos) => (onProgress) => index({ repos, onProgress }),
    ignored: ownFolders(environment),
    ...listeners,
  });
}

/** What a server must index before it has all that it should serve. Throws if the sources are wrong. */
export async function firstIndex(sources: string[], environment: Environment): Promise<IndexRequest | undefined> {
  if (sources.length > 0) {
    await repoRequests({ sources }, environment);
    return { sources };
  }
  const [stored, configured] = [await storedRepos(environment.store), configuredRepos(await environment.config())];
  if (stored.length + configured.length === 0) return { sources: [projectFolder(environment)] };
  const missing = configured.filter(({ name }) => !stored.some((repo) => repo.name === name));
  // On a shared server, fetching is the workers' job.
  const repos = missing.filter(({ source }) => !environment.team || isFolderHere(source)).map(({ name }) => name);
  return repos.length > 0 ? { repos } : undefined;
}

/** Some editors start their servers in the home folder, or in the root. */
function projectFolder({ toAbsolute }: Environment): string {
  const here = toAbsolute(".");
  if (here !== toAbsolute(homedir()) && here !== dirname(here)) return here;
  throw new VitalError("usage", `${here} is not a project, so it is not indexed unasked. Give the project's folder.`);
}

/** A worktree gets a store of its own, where the one that it would find has another branch of the same code. */
export async function withOwnStore(options: VitalOptions): Promise<VitalOptions> {
  if (options.store || process.env.VITAL_STORE) return options;
  const environment = openEnvironment(options);
  // A store that cannot be read says so at the first request.
  const repos = await listRepos(environment).catch(() => []);
  await environment.store.close();
  const worktree = unindexedWorktree(environment.toAbsolute("."), repos ?? []);
  return worktree ? { ...options, store: join(worktree.root, STORE_FOLDER) } : options;
}
