// Searches a repository's commits for files and words, with commands that run no program which the repository names.
// A `prefix` is a folder's path from git's root. Paths are given and returned from that folder.
import { inBatches } from "@vital/model";
import { askGit, askGitForPart } from "./run-git.ts";

export interface CommittedFile {
  blob: string;
  /** In bytes. 0 if a partial clone lacks it. */
  size: number;
}

/** A commit that took something out of a file, or deleted it. */
export interface Removal {
  commit: string;
  parent: string;
  path: string;
}

const literal = (path: string): string => (path ? `:(top,literal)${path}` : ":/");

/** A commit's regular files, by path. */
export async function filesAt(folder: string, commit: string, prefix: string): Promise<Map<string, CommittedFile>> {
  const output = await askGitForPart(folder, ["ls-tree", "-r", "-z", "-l", "--full-tree", `${commit}:${prefix}`], {});
  const rows = [...output.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)].filter(([, mode]) =>
    mode?.startsWith("100"),
  );
  return new Map(rows.map(([, , blob = "", size, path = ""]) => [path, { blob, size: Number(size) || 0 }]));
}

/** For each `COMMIT:PATH`, with its path from git's root, the file if there is one. */
export async function blobsNamed(folder: string, names: string[]): Promise<(CommittedFile | undefined)[]> {
  const input = names.map((name) => `${name.includes("\n") ? "" : name}\n`).join("");
  const rows = (await askGitForPart(folder, ["cat-file", "--batch-check", "--buffer"], { input })).split("\n");
  return names.map((_, index) => {
    const [, blob, size] = /^(\w+) blob (\d+)$/.exec(rows[index] ?? "") ?? [];
    return blob ? { blob, size: Number(size) } : undefined;
  });
}

/** For each of a commit's files that has any of these whole words: those that it has, in lower case. */
export async function filesWithWords(
  folder: string,
  commit: string,
  prefix: string,
  words: string[],
  { ignoreCase = false },
): Promise<Map<string, Set<string>>> {
  const plain = ["--full-name", "--no-color", "--no-column", "--no-line-number", "--no-textconv"];
  const grep = ["grep", ignoreCase ? "-Fowzai" : "-Fowza", ...plain, "--no-recurse-submodules", "-f", "-"];
  const output = await askGitForPart(folder, [...grep, commit, "--", literal(prefix)], { input: words.join("\n") });
  const found = new Map<string, Set<string>>();
  for (const [, name = "", word = ""] of output.matchAll(/([^\0]*)\0([^\n]*)\n/g)) {
    const path = name.slice(`${commit}:${prefix}`.length);
    found.set(path, (found.get(path) ?? new Set()).add(word.toLowerCase()));
  }
  return found;
}

/** The commits that changed any of some files, newest first. */
export async function commitsChangingAny(
  folder: string,
  head: string,
  prefix: string,
  paths: string[],
  most: number,
): Promise<string[]> {
  const specs = paths.map((path) => literal(prefix + path));
  const output = await askGit(folder, "rev-list", `--max-count=${most}`, head, "--", ...specs);
  return output?.split("\n").filter(Boolean) ?? [];
}

export const haveCommonAncestor = async (folder: string, one: string, other: string): Promise<boolean> =>
  (await askGit(folder, "merge-base", one, other)) !== undefined;

export interface RemovalSearch {
  /** Only files of these names, in any folder. */
  names?: string[];
  /** The commits that changed how often a file has this text. Without it, those that deleted a file. */
  text?: string;
  /** How many of the newest commits to search. */
  most: number;
}

const COMMITS_A_CALL = 500;

/** Newest first. It searches only as far as it is read. */
export async function* removalsIn(
  folder: string,
  head: string,
  prefix: string,
  { names, text, most }: RemovalSearch,
): AsyncGenerator<Removal> {
  const listed = await askGit(folder, "rev-list", "--no-merges", "--parents", `--max-count=${most}`, head, "--");
  const pairs = [...(listed ?? "").matchAll(/^(\w+) (\w+)$/gm)];
  const parents = new Map(pairs.map(([, commit = "", parent = ""]) => [commit, parent]));
  const escaped = (path: string): string => path.replace(/[\\*?[]/g, "\\$&");
  const specs = names?.map((name) => `:(top,glob)${escaped(prefix)}**/${escaped(name)}`) ?? [literal(prefix)];
  const filter = text === undefined ? ["--diff-filter=D"] : ["--diff-filter=DM", `-S${text}`];
  const plain = ["--no-renames", "--no-relative", "--no-textconv", "--no-ext-diff", "--ignore-submodules=all"];
  const words = ["diff-tree", "--stdin", "-r", "-z", "--name-status", ...plain, ...filter, "--", ...specs];
  // Without a text only trees are read, which is quick.
  for (const batch of inBatches([...parents.keys()], text === undefined ? most : COMMITS_A_CALL)) {
    const output = await askGitForPart(folder, words, { input: `${batch.join("\n")}\n`, env: { GIT_FLUSH: "0" } });
    let commit = "";
    for (const [, id, path] of output.matchAll(/([\da-f]{40,64})\0|[DM]\0([^\0]*)\0/g)) {
      commit = id ?? commit;
      if (path) yield { commit, parent: parents.get(commit) ?? "", path: path.slice(prefix.length) };
    }
  }
}
