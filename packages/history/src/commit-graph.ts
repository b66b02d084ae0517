import { askGit } from "@vital/git";

const MOST_COMMITS = 200_000;

/** The commits that led to a head or to a tag, and their parents. */
export class CommitGraph {
  /** Newest first, and each before its parents. */
  readonly #parents: ReadonlyMap<string, string[]>;

  static async read(folder: string, head: string): Promise<CommitGraph> {
    const words = ["rev-list", "--parents", "--date-order", `--max-count=${MOST_COMMITS}`, head];
    // One tag whose commits the clone lacks would fail it all.
    const output = (await askGit(folder, ...words, "--tags", "--")) ?? (await askGit(folder, ...words, "--"));
    return new CommitGraph(parentsIn(output));
  }

  private constructor(parents: Map<string, string[]>) {
    this.#parents = parents;
  }

  /** For each commit that came to the head by a merge, the innermost such merge. */
  mergesTowards(head: string): Map<string, string> {
    const [merges, seen] = [new Map<string, string>(), new Set<string>()];
    const branches: { tip: string; merge?: string }[] = [{ tip: head }];
    for (let branch = branches.pop(); branch; branch = branches.pop()) {
      // The oldest merge is pushed last, so it is first to claim the commits that later ones have too.
      for (let commit: string | undefined = branch.tip; commit && !seen.has(commit); ) {
        const [first, ...others]: string[] = this.#parents.get(commit) ?? [];
        seen.add(commit);
        if (branch.merge) merges.set(commit, branch.merge);
        for (const tip of others) branches.push({ tip, merge: commit });
        commit = first;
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
