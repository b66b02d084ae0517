import { workingTreeAround } from "@vital/git";
import { distribute } from "../threads/distribute.ts";
import type { Thread } from "../threads/thread.ts";
import { mostThreads, type ThreadPool } from "../threads/thread-pool.ts";
import { type Discovery, discover } from "./discover.ts";

/** Scanning fewer takes less time than starting a thread. */
const REPOS_A_THREAD = 4;
const REPOS_AHEAD_A_WORKER = 2;

interface RepoFolder {
  root: string;
  excludes: string[];
}

/** Scans a few repos ahead. After one edit in a large workspace, scanning is nearly all that an index does. */
export function discoverAll<Repo extends RepoFolder>(
  repos: Repo[],
  threads: ThreadPool,
): AsyncGenerator<[Repo, Discovery]> {
  return distribute(repos, {
    workers: threads.workers(Math.min(Math.floor(repos.length / REPOS_A_THREAD), mostThreads()) - 1),
    maxBacklog: REPOS_AHEAD_A_WORKER,
    sizeOf: () => 1,
    send: async (repo, worker) => ({ result: discoverInWorker(repo, worker) }),
    runOnMain: ({ root, excludes }) => discover(root, excludes),
  });
}

/** In a checkout git does most of the work, and it is a process of its own already. */
async function discoverInWorker({ root, excludes }: RepoFolder, worker: Thread): Promise<Discovery> {
  if (workingTreeAround(root)) return discover(root, excludes);
  // A worker that dies, or cannot start, costs only time.
  const found = await worker.run("scanFolder", { root, excludes }, () => undefined).catch(() => undefined);
  return found ?? discover(root, excludes);
}
