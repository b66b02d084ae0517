import { askGit } from "./run-git.ts";

export interface Tag {
  /** Without `refs/tags/`. */
  name: string;
  /** What the ref holds: an annotated tag's own id, or else the commit's. */
  id: string;
  commit: string;
  /** When it was tagged, or committed if the tag has no date of its own. In ISO 8601. */
  date: string;
}

const FORMAT = "%(refname:strip=2) %(objectname) %(objecttype) %(*objectname) %(*objecttype) %(creatordate:iso-strict)";

/** A clone's tags of commits, oldest first. With `containing`, only those whose history has that commit, given by its id. */
export async function listTags(folder: string, containing?: string): Promise<Tag[]> {
  const filter = containing ? [`--contains=${containing}`] : [];
  // The last key counts most.
  const words = ["for-each-ref", "--sort=version:refname", "--sort=creatordate", `--format=${FORMAT}`, ...filter];
  const tags: Tag[] = [];
  for (const row of (await askGit(folder, ...words, "refs/tags"))?.split("\n") ?? []) {
    const [name = "", id = "", ownType, target, targetType, date = ""] = row.split(" ");
    const type = targetType || ownType;
    // git peels a tag of a tag only once here.
    const peeled = type === "tag" && (await askGit(folder, "rev-parse", "--verify", "--quiet", `${id}^{commit}`));
    const commit = type === "commit" ? target || id : peeled;
    if (commit) tags.push({ name, id, commit: commit.trim(), date });
  }
  return tags;
}
