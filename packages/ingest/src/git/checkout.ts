import { execFile } from "node:child_process";
import { distinct } from "@vital/model";

/** A repo's own configuration can name programs for these, and none of them may run. */
const INERT = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never"].flatMap((setting) => [
  "-c",
  setting,
]);

/** Set inside git's hooks, these would point every command at the hook's repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

export interface Checkout {
  commit: string | null;
  remote: string | null;
  prefix: string;
  /** What git tracks or would offer to track. Another repository inside this one ends with `/`, or is a folder. */
  paths: string[];
  /** The commit's blob ids, by path. */
  blobs: Map<string, string>;
}

/** Undefined if the command fails, or git is not installed. */
function git(folder: string, ...words: string[]): Promise<string | undefined> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
  };
  return new Promise((resolve) => {
    // Not `cwd`: Windows looks there first for the program, and a repo could hold a git.exe.
    execFile("git", ["-C", folder, ...INERT, ...words], { env, maxBuffer: 2 ** 30 }, (error, output) =>
      resolve(error ? undefined : output),
    );
  });
}

const records = (output = ""): string[] => output.split("\0").filter(Boolean);

/** Undefined for a plain folder, and for one that the repository around it ignores. */
export async function readCheckout(folder: string): Promise<Checkout | undefined> {
  const prefix = (await git(folder, "rev-parse", "--show-prefix"))?.replace(/\n$/, "");
  if (prefix === undefined) return undefined;
  const [listing, commit, tree, remote] = await Promise.all([
    git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard"),
    git(folder, "rev-parse", "--verify", "--quiet", "HEAD"),
    git(folder, "ls-tree", "-r", "-z", "HEAD"),
    git(folder, "config", "--get", "remote.origin.url"),
  ]);
  if (listing === undefined || (prefix && !listing)) return undefined;
  const blobs = records(tree).map((record): [string, string] => {
    const tab = record.indexOf("\t");
    return [record.slice(tab + 1), record.slice(record.lastIndexOf(" ", tab) + 1, tab)];
  });
  return {
    commit: commit?.trim() ?? null,
    remote: webAddress(remote?.trim() ?? ""),
    prefix,
    paths: distinct(records(listing)),
    blobs: new Map(blobs),
  };
}

/** `git@host:team/app.git` and `https://user:token@host/team/app.git` both give `https://host/team/app`. */
function webAddress(remote: string): string | null {
  const url = remote.replace(/^([\w.-]+@[\w.-]+):(?!\/\/)/, "ssh://$1/");
  if (!/^(https?|ssh|git):\/\//.test(url) || !URL.canParse(url)) return null;
  const { protocol, host, hostname, pathname } = new URL(url);
  return (
    (protocol.startsWith("http") ? `${protocol}//${host}` : `https://${hostname}`) +
    pathname.replace(/(\.git)?\/*$/, "")
  );
}
