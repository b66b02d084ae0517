// GitLab's CODEOWNERS: sections that each have their say, and a shell's patterns. Only the wrong word of a line is skipped.
import { distinct, getOrCreate, type OwnerGlob, type OwnerSection } from "@vital/model";
import { isEmail, linesOf, splitRule } from "./lines.ts";

/** Whether a section is optional, and how many approvals it needs, do not change who its owners are. */
const HEADING = /^\^?\[([^\]]*)\](?:\[[\s\d]*\])?(\s[@\w./\s+-]*)?/;
const UNCLOSED_HEADING = /^\^?\[/;
const UNNAMED_SECTION = "codeowners";

const USER_OR_GROUP = /(?<![\w@])@[\w.][\w./-]*(?<![./])/g;
export const ROLE = /^(@@(?:developer|maintainer|owner))s?$/i;

/** GitLab has no comments at the end of a line, so whoever is mentioned in one is an owner too. */
function ownersIn(text: string): string {
  const owners = text.split(/\s+/).flatMap((word) => {
    const role = ROLE.exec(word)?.[1];
    if (role) return role.toLowerCase();
    const address = word.replace(/[,;.]$/, "");
    return isEmail(address) ? address : word.includes("://") ? [] : (word.match(USER_OR_GROUP) ?? []);
  });
  return distinct(owners).join(" ");
}

/** A pattern with no `/` at its start fits at any depth, and only one with a `/` at its end is a folder. */
function globOf(pattern: string): OwnerGlob {
  const start = pattern.startsWith("/") ? pattern : `/**/${pattern}`;
  // `**` crosses folders only before a `/`.
  return (start.endsWith("/") ? `${start}**/*` : start.replace(/\/\*\*$/, "/*")).slice(1);
}

export function readGitLab(text: string): OwnerSection[] {
  /** Null stands for an exclusion. */
  const sections = new Map<string, Map<OwnerGlob, string | null>>();
  let [name, defaults] = [UNNAMED_SECTION, ""];
  for (const line of linesOf(text)) {
    const [heading, title = "", owners = ""] = HEADING.exec(line) ?? [];
    if (heading) [name, defaults] = [title.toLowerCase(), ownersIn(owners)];
    if (UNCLOSED_HEADING.test(line)) continue;
    const [pattern, rest] = splitRule(line);
    const isExclusion = pattern.startsWith("!");
    const glob = globOf(pattern.slice(Number(isExclusion)));
    const entries = getOrCreate(sections, name, () => new Map());
    // A pattern that is written again replaces the first, and comes last.
    entries.delete(glob);
    entries.set(glob, isExclusion ? null : rest ? ownersIn(rest) : defaults);
  }
  return [...sections.values()].map((entries) => ({
    rules: [...entries].filter((entry): entry is [OwnerGlob, string] => entry[1] !== null),
    excluded: [...entries].flatMap(([glob, owners]) => (owners === null ? glob : [])),
  }));
}
