import { askGit, shallowCommits } from "@vital/git";

const MOST_COMMITS = 200_000;

/** The commits that led to a head or to a tag, and their parents. */
export class CommitGraph {
  /** Newest first, and each before its parents. */
  readonly #parents: ReadonlyMap<string, string[]>;
  readonly #shallow: ReadonlySet<string>;

  static async read(folder: string, head: string): Promise<CommitGraph> {
    const words = ["rev-list", "--parents", "--date-order", `--max-count=${MOST_COMMITS}`, head];
    // One tag whose commits the clone lacks would fail it all.
    const output = (await askGit(folder, ...words, "--tags", "--")) ?? (await askGit(folder, ...words, "--"));
    return new CommitGraph(parentsIn(output), await shallowCommits(folder));
  }

  private constructor(parents: Map<string, string[]>, shallow: string[]) {
    this.#parents = parents;
    this.#shallow = new Set(shallow);
  }

  /** For each commit that came to the head by a merge, the innermost such merge. */
  mergesTowards(head: string): Map<string, string> {
    const merges = new Map<string, string>();
    /** Where the first parents of each commit that has been seen come to an end. */
    const ends = new Map<string, string>();
    const branches: { tip: string; merge?: string }[] = [{ tip: head }];
    for (let branch = branches.pop(); branch; branch = branches.pop()) {
      const own: string[] = [];
      let next: string | undefined = branch.tip;
      for (; next && !ends.has(next); next = this.#parents.get(next)?.[0]) own.push(next);
      const end = ends.get(next ?? "") ?? own.at(-1) ?? "";
      // If what it was merged into is cut short, a branch that ends elsewhere may run on into the part that is missing.
      const endOfTarget = ends.get(branch.merge ?? "") ?? end;
      const isSure = end === endOfTarget || (this.#parents.has(endOfTarget) && !this.#shallow.has(endOfTarget));
      for (const commit of own) {
        ends.set(commit, end);
        if (branch.merge && isSure) merges.set(commit, branch.merge);
        // The oldest merge is pushed last, so it is first to claim the commits that later ones have too.
        for (const tip of this.#parents.get(commit)?.slice(1) ?? []) branches.push({ tip, merge: commit });
      }
    }
    return merges;
  }

  /** Those of these commits that it has, oldest first. */
  inOrder(commits: ReadonlySet<string>): string[] {
    return [...this.#parents.keys()].filter((commit) => commits.has(commit)).reverse();
  }

  /** For each commit, the first of these that has it in its history. */
  firstToReach(tips: string[]): Map<string, string> {
    const firsts = new Map<string, string>();
    for (const tip of tips) {
      const pending = [tip];
      for (let commit = pending.pop(); commit; commit = pending.pop()) {
        if (firsts.has(commit)) continue;
        firsts.set(commit, tip);
        pending.push(...(this.#parents.get(commit) ?? []));
      }
    }
    return firsts;
  }
}

/** Reads what `rev-list --parents` prints. */
export function parentsIn(output = ""): Map<string, string[]> {
  const rows = output.split("\n").filter(Boolean);
  return new Map(rows.map((row) => row.split(" ")).map(([commit = "", ...parents]) => [commit, parents]));
}
