import { workingTreeAround } from "@vital/git";
import { mostThreads, type ThreadPool } from "../threads/pool.ts";
import { shareOut } from "../threads/share-out.ts";
import type { Thread } from "../threads/thread.ts";
import { type Discovery, discover } from "./discover.ts";

/** Fewer are looked through sooner than a thread starts. */
const REPOS_A_THREAD = 4;
const REPOS_AHEAD_A_WORKER = 2;

interface Place {
  root: string;
  excludes: string[];
}

/** Looks a few repos ahead. After one edit in a large workspace, looking is nearly all that an index does. */
export function discoverAll<Repo extends Place>(repos: Repo[], threads: ThreadPool): AsyncGenerator<[Repo, Discovery]> {
  return shareOut(repos, {
    workers: threads.workers(Math.min(Math.floor(repos.length / REPOS_A_THREAD), mostThreads()) - 1),
    enough: REPOS_AHEAD_A_WORKER,
    sizeOf: () => 1,
    handOver: async (repo, worker) => ({ result: discoverAside(repo, worker) }),
    doHere: ({ root, excludes }) => discover(root, excludes),
  });
}

/** In a checkout git does most of the work, and it is a process of its own already. */
async function discoverAside({ root, excludes }: Place, worker: Thread): Promise<Discovery> {
  if (workingTreeAround(root)) return discover(root, excludes);
  // A worker that dies, or cannot start, costs only time.
  const found = await worker.run("survey", { root, excludes }, () => undefined).catch(() => undefined);
  return found ?? discover(root, excludes);
}
