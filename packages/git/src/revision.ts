import { existsSync, realpathSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { codeOf, messageOf, VitalError } from "@vital/model";
import { prefixOf } from "./checkout.ts";
import { leaseClone } from "./clone-cache.ts";
import { gitError } from "./explain-failure.ts";
import { fetchRevision, findCommit, unknownRevision } from "./fetch.ts";
import { copyRevision, type PartialClone, readPartialClone } from "./partial-clone.ts";
import { remoteTags } from "./release-tags.ts";
import { remoteOf } from "./remotes.ts";
import { askGit, runGit } from "./run-git.ts";
import { isGitUrl, type Login } from "./url.ts";
import { webAddress } from "./web-address.ts";

/** Files are written as they were committed, so that no filter runs, and a blob's id stands for a file's content. */
const AS_COMMITTED = "* -text -eol -filter -ident -working-tree-encoding\n";

export interface Revision {
  name: string;
  source: string;
  ref?: string;
  login?: Login;
}

/** A folder that holds a repo's files until it is closed. */
export interface Tree {
  root: string;
  /** Whether every file is exactly its commit's. */
  isCommit: boolean;
  /** For a URL, whose clone may lack them: the commit of each of its tags. Empty if they could not be had. */
  tags?: Map<string, string>;
  close(): Promise<void>;
}

/** Where a commit can be fetched, and which of its folders is wanted. */
interface Origin {
  url: string;
  ref: string;
  prefix: string;
  webAddress: string | null;
  partial?: PartialClone;
}

async function originOf({ source, ref = "HEAD" }: Revision): Promise<Origin> {
  if (isGitUrl(source)) return { url: source, ref, prefix: "", webAddress: webAddress(source) };
  const [top, prefix, remote, commit, partial] = await Promise.all([
    askGit(source, "rev-parse", "--show-toplevel"),
    prefixOf(source),
    remoteOf(source),
    findCommit(source, ref),
    readPartialClone(source),
  ]);
  if (prefix === undefined) {
    throw new VitalError("usage", `${source} is not a git checkout, so it has no "${ref}". Give --ref '' to clear it.`);
  }
  if (!commit) throw unknownRevision(ref, source);
  const url = pathToFileURL(top?.replace(/\n$/, "") ?? source).href;
  return { url, ref: commit, prefix, webAddress: remote, partial };
}

/** Checks a revision out in a clone of Vital's own. The user's checkout is only read. */
export async function checkOut(revision: Revision): Promise<Tree> {
  const { source, login } = revision;
  const origin = await originOf(revision);
  const lease = await leaseClone(revision);
  const git = async (...words: string[]): Promise<void> => {
    const { failure } = await runGit(lease.folder, words);
    if (failure) throw gitError(`check out ${source}`, failure);
  };
  try {
    const { url, ref, partial } = origin;
    if (partial) await copyRevision(lease.folder, partial, ref);
    const commit = partial ? ref : await fetchRevision(lease.folder, { url, login }, ref);
    await git("config", "remote.origin.url", origin.webAddress ?? "");
    const attributes = resolve(lease.folder, ".git/info/attributes");
    await mkdir(dirname(attributes), { recursive: true });
    await writeFile(attributes, AS_COMMITTED);
    await git("checkout", "--quiet", "--force", "--detach", commit);
    // It would hide the encodings that the repo declares.
    await rm(attributes);
    const tags = isGitUrl(source) ? await remoteTags(lease.folder, { url, login }) : undefined;
    return { root: folderIn(lease.folder, origin, source), isCommit: true, tags, close: lease.release };
  } catch (error) {
    // It may be the clone that is at fault.
    await lease.discard();
    throw codeOf(error) ? gitError(`check out ${source}`, messageOf(error)) : error;
  }
}

function folderIn(clone: string, { prefix, ref }: Origin, source: string): string {
  const folder = resolve(realpathSync(clone), prefix);
  if (existsSync(folder) && realpathSync(folder) === folder) return folder;
  throw new VitalError("usage", `${source} is not a folder in commit ${ref}. Give another --ref.`);
}
