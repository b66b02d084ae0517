// Makes a folder one of Vital's own clones. A clone can only hold commits of its own kind of hash.
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { cacheFolder } from "./clone-cache.ts";
import { gitError } from "./explain-failure.ts";
import { runGit } from "./run-git.ts";

type ObjectFormat = "sha1" | "sha256";

export const formatOfCommit = (commit: string): ObjectFormat => (commit.length === 64 ? "sha256" : "sha1");

/** Not asked of git, which would answer for a repository around the folder if this were none yet. */
export async function formatOfClone(clone: string): Promise<ObjectFormat> {
  const config = await readFile(join(clone, ".git/config"), "utf8").catch(() => "");
  return /objectformat = sha256/i.test(config) ? "sha256" : "sha1";
}

/** Keeps what the clone has, unless that is in the other format. */
export async function initClone(clone: string, format: ObjectFormat): Promise<void> {
  if (format !== (await formatOfClone(clone))) {
    for (const name of await readdir(clone)) await rm(join(clone, name), { recursive: true, force: true });
  }
  // The variable outranks the user's `init.defaultObjectFormat`, and unlike the flag it suits any version of git.
  const { failure } = await runGit(clone, ["init", "--quiet", "--template="], { env: { GIT_DEFAULT_HASH: format } });
  if (failure) throw gitError(`make a clone in ${cacheFolder("clones")}`, failure);
}
