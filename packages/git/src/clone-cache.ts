import { mkdtempSync, rmSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { codeOf, hashText, messageOf, type RepoOrigin, VitalError } from "@vital/model";
import { addExitHook } from "./exit-hooks.ts";

const ON_LOAN = "on-loan-";
/** A clone that was never given back was a killed process's. */
const ABANDONED_MS = 24 * 3_600_000;

export interface Loan {
  /** Empty the first time, and as it was left after that. */
  folder: string;
  giveBack(): Promise<void>;
  discard(): Promise<void>;
}

/** Where things of one kind are kept between runs. */
export function cacheFolder(kind: string): string {
  const { VITAL_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(VITAL_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "vital"), kind);
}

type Owner = Pick<RepoOrigin, "name" | "source">;

const homeOf = ({ name, source }: Owner): string =>
  join(cacheFolder("clones"), hashText(JSON.stringify([name, source])).slice(0, 32));

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/**
 * Lends the folder that is kept for a repo, by renaming it. Two processes therefore never share a clone, and one
 * that a killed process left half-written is never used again.
 */
export async function borrowClone(repo: Owner): Promise<Loan> {
  const [cache, home] = [cacheFolder("clones"), homeOf(repo)];
  let loan = "";
  // After the hooks that end git, which may still write a file or two.
  const removeHook = addExitHook(() => loan && rmSync(loan, { recursive: true, force: true, maxRetries: 3 }), {
    alwaysLast: true,
  });
  const discard = async (): Promise<void> => {
    if (loan) await remove(loan);
    removeHook();
  };
  try {
    await mkdir(cache, { recursive: true, mode: 0o700 });
    await removeAbandoned(cache);
    loan = mkdtempSync(join(cache, ON_LOAN));
    await rename(home, join(loan, "clone")).catch(() => mkdir(join(loan, "clone")));
  } catch (cause) {
    await discard();
    const message = `Cannot keep clones in ${cache} (${codeOf(cause) ?? messageOf(cause)}). Set VITAL_CACHE to a folder that you can write to.`;
    throw new VitalError("failure", message, { cause });
  }
  const folder = join(loan, "clone");
  // If another has given back a clone meanwhile, that one is kept.
  return { folder, discard, giveBack: () => rename(folder, home).then(discard, discard) };
}

/** A cache that cannot be changed is no reason to fail. */
export const forgetClone = (repo: Owner): Promise<void> => remove(homeOf(repo)).catch(() => {});

async function removeAbandoned(cache: string): Promise<void> {
  for (const name of (await readdir(cache)).filter((entry) => entry.startsWith(ON_LOAN))) {
    const stats = await stat(join(cache, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) await remove(join(cache, name));
  }
}
