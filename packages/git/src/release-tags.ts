// What tells which release a commit is. Only `tagsMergedInto` walks the history.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashText, orNothing } from "@vital/model";
import { runWithNetwork } from "./run-fetch.ts";
import { askGit, runGit } from "./run-git.ts";
import type { GitUrl } from "./url.ts";
import { workingTreeAround } from "./working-tree.ts";

/** An annotated tag has a second line, with its commit. */
const commitsByTag = (listing = ""): Map<string, string> =>
  new Map([...listing.matchAll(/^(\w+)\srefs\/tags\/(.+?)(?:\^\{\})?$/gm)].map(([, id = "", tag = ""]) => [tag, id]));

/** The commit of each of a checkout's tags. */
export const localTags = async (folder: string): Promise<Map<string, string>> =>
  commitsByTag(await askGit(folder, "show-ref", "--tags", "--dereference"));

export const remoteTags = async (clone: string, remote: GitUrl): Promise<Map<string, string>> =>
  commitsByTag((await runWithNetwork(clone, remote, ["ls-remote", "--tags", "--", remote.url])).output);

export async function tagsMergedInto(folder: string, commit: string): Promise<Set<string>> {
  const names = await askGit(folder, "for-each-ref", `--merged=${commit}`, "--format=%(refname:strip=2)", "refs/tags");
  return new Set(names?.split("\n"));
}

/** The id of each folder's content in a commit, or undefined where the commit lacks it. Paths start at the top. */
export async function treesAt(
  folder: string,
  places: [commit: string, path: string][],
): Promise<(string | undefined)[]> {
  const input = places.map(([commit, path]) => `${commit}:${path.replaceAll("\n", " ")}\n`).join("");
  const { output = "" } = places.length > 0 ? await runGit(folder, ["cat-file", "--batch-check"], { input }) : {};
  return output.split("\n").map((row) => /^(\w+) tree \d+$/.exec(row)?.[1]);
}

/** Changes whenever a checkout's tags may have. Every query asks, so it runs no git. */
export function tagsStampOf(folder: string): string | undefined {
  const common = workingTreeAround(folder)?.commonFolder;
  if (common === undefined) return undefined;
  // git writes a tag by renaming a file, which changes the time of its folder.
  const foldersIn = (path: string): string[] => [
    path,
    ...(orNothing(() => readdirSync(path, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isDirectory())
      .flatMap(({ name }) => foldersIn(join(path, name))),
  ];
  const paths = [
    ...foldersIn(join(common, "refs/tags")),
    ...["packed-refs", "reftable"].map((name) => join(common, name)),
  ];
  return hashText(paths.map((path) => orNothing(() => statSync(path).ctimeMs)).join()).slice(0, 16);
}
