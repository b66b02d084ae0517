// A CODEOWNERS file as it is stored: in one form for every forge, and without its comments.

/**
 * From git's root. `**` as a whole part is any number of parts, even none. Within a part, `*`, `?`, `[a-z]` and `\` are
 * as in a shell.
 */
export type OwnerGlob = string;

/** A file has the owners of the last rule that it matches in each section, unless it is excluded from that section. */
export interface OwnerSection<Owners = string> {
  rules: [glob: OwnerGlob, owners: Owners][];
  excluded: OwnerGlob[];
}

export interface OwnerRules {
  /** Each distinct list of owners, joined by spaces. Rules give their place here, since many may share a long one. */
  owners: string[];
  sections: OwnerSection<number>[];
}

/** What a repo's record says of its CODEOWNERS. The rules may be megabytes, so they are stored apart from it. */
export interface CodeOwnersFile {
  /** From git's root. */
  path: string;
  /** Of its stored rules. */
  hash?: string;
  /** Why it has no stored rules. */
  problem?: string;
}
