import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, hashText, messageOf, orNothing, type RepoOrigin, VitalError } from "@vital/model";
import { addExitHook } from "./exit-hooks.ts";

const LEASE_PREFIX = "on-loan-";
/** A clone that was never released belonged to a killed process. */
const ABANDONED_MS = 24 * 3_600_000;
const POLL_MS = 50;

export interface CloneLease {
  /** Empty the first time, and as it was left after that. */
  folder: string;
  release(): Promise<void>;
  discard(): Promise<void>;
}

/** Where things of one kind are kept between runs. */
export function cacheFolder(kind: string): string {
  const { VITAL_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(VITAL_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "vital"), kind);
}

type CloneKey = Pick<RepoOrigin, "name" | "source">;

const cachedFolderOf = ({ name, source }: CloneKey): string =>
  join(cacheFolder("clones"), hashText(JSON.stringify([name, source])).slice(0, 32));

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/**
 * Takes a repo's cached clone, by renaming it. Two processes therefore never share a clone, and one
 * that a killed process left half-written is never used again. If another has the clone, this one waits for up to
 * `waitMs`, and then starts an empty one.
 */
export async function leaseClone(repo: CloneKey, waitMs = 0): Promise<CloneLease> {
  const [cache, cached] = [cacheFolder("clones"), cachedFolderOf(repo)];
  const prefix = `${LEASE_PREFIX}${basename(cached)}-`;
  let lease = "";
  // After the hooks that end git, which may still write a file or two.
  const removeHook = addExitHook(() => lease && rmSync(lease, { recursive: true, force: true, maxRetries: 3 }), {
    alwaysLast: true,
  });
  const discard = async (): Promise<void> => {
    if (lease) await remove(lease);
    removeHook();
  };
  try {
    await mkdir(cache, { recursive: true, mode: 0o700 });
    await removeAbandoned(cache);
    lease = mkdtempSync(join(cache, `${prefix}${process.pid}-`));
    const deadline = Date.now() + waitMs;
    while (!take(cached, join(lease, "clone"), () => Date.now() < deadline && isLeased(cache, prefix)))
      await sleep(POLL_MS);
  } catch (cause) {
    await discard();
    const message = `Cannot keep clones in ${cache} (${codeOf(cause) ?? messageOf(cause)}). Set VITAL_CACHE to a folder that you can write to.`;
    throw new VitalError("failure", message, { cause });
  }
  const folder = join(lease, "clone");
  // If another process has released a clone meanwhile, that one is kept.
  return { folder, discard, release: () => rename(folder, cached).then(discard, discard) };
}

/** Not asynchronous, so that two queries of one process never both find that nobody has the clone. */
function take(cached: string, folder: string, shouldWait: () => boolean): boolean {
  // Asked first, or a clone that was released in between would be missed.
  const wasLeased = shouldWait();
  try {
    renameSync(cached, folder);
  } catch {
    if (wasLeased || shouldWait()) return false;
    mkdirSync(folder);
  }
  return true;
}

/** Whether a process that still runs has the clone. Its id follows the prefix. */
function isLeased(cache: string, prefix: string): boolean {
  const leases = readdirSync(cache).filter((name) => name.startsWith(prefix) && existsSync(join(cache, name, "clone")));
  return leases.some((name) => orNothing(() => process.kill(Number.parseInt(name.slice(prefix.length), 10), 0)));
}

/** A cache that cannot be changed is no reason to fail. */
export const deleteClone = (repo: CloneKey): Promise<void> => remove(cachedFolderOf(repo)).catch(() => {});

async function removeAbandoned(cache: string): Promise<void> {
  for (const name of (await readdir(cache)).filter((entry) => entry.startsWith(LEASE_PREFIX))) {
    const stats = await stat(join(cache, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) await remove(join(cache, name));
  }
}
