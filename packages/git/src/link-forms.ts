// How each forge writes a link to a file: where the repo's address ends, and where the revision, path and lines are.
import type { LineRange } from "@vital/model";
import { percentDecoded } from "@vital/text";
import type { ForgeName } from "./forges.ts";

export interface LinkedFile {
  /** A hash, tag or branch, without `refs/tags/` or `refs/heads/`. Null for the default branch. */
  revision: string | null;
  /** Present if the link says which the revision is. */
  revisionKind?: "branch" | "tag" | "commit";
  path: string;
}

export interface LinkForm {
  forge: ForgeName;
  /** Splits a link's path into the repo's and the rest. */
  pattern: RegExp;
  /** Whether only a forge has such paths. Other sites have `/blob/` and `/src/` too. */
  isDistinctive?: true;
  /** Every way to read the rest, likeliest first, with paths from git's root. */
  files(rest: string, query: URLSearchParams): LinkedFile[];
  lines(link: URL): LineRange | undefined;
}

type Kind = LinkedFile["revisionKind"];

const KINDS = new Map<string | null | undefined, Kind>([
  ["heads", "branch"],
  ["branch", "branch"],
  ["GB", "branch"],
  ["tags", "tag"],
  ["tag", "tag"],
  ["GT", "tag"],
  ["commit", "commit"],
  ["GC", "commit"],
]);

const FULL_HASH = /^(?:[\da-f]{40}|[\da-f]{64})$/i;
const BRANCH_FOLDER = /^(?:feat(?:ure)?s?|(?:bug|hot)?fix(?:es)?|bug|releases?|chore|stable|support|users?|renovate)$/i;
/** What git forbids in a part of a ref's name. */
const NOT_IN_REF = /^\.|\.\.|\.lock$|[\s~^:?*[\\]/;

function fileAt(written: string | null | undefined, path: string, given?: Kind): LinkedFile {
  const [, folder, name] = /^(?:refs\/(heads|tags)\/)?(.*)$/s.exec(written ?? "") ?? [];
  if (!name || name === "HEAD") return { revision: null, path };
  const revisionKind = KINDS.get(folder) ?? given;
  return { revision: name, ...(revisionKind && { revisionKind }), path };
}

/** `REVISION/PATH`, in which both may have slashes. */
function splits(rest: string, given?: Kind): LinkedFile[] {
  const [, folder, named = ""] = /^(?:refs\/(heads|tags)\/)?(.*)$/.exec(rest) ?? [];
  const parts = named.split("/").filter(Boolean).map(percentDecoded);
  const [first = ""] = parts;
  const kind = KINDS.get(folder) ?? given;
  const after = (count: number): LinkedFile =>
    fileAt(parts.slice(0, count).join("/"), parts.slice(count).join("/"), kind);
  if (kind === "commit" || FULL_HASH.test(first) || first === "HEAD" || first.includes("/")) return [after(1)];
  const counts = [1];
  while (counts.length < parts.length - 1 && !NOT_IN_REF.test(parts[counts.length] ?? ""))
    counts.push(counts.length + 1);
  if (counts.length > 1 && BRANCH_FOLDER.test(first)) counts.push(...counts.splice(0, 1));
  return counts.map(after);
}

/** From the least to the greatest, since a selection may be made upwards, or be in pieces. */
function spanOf(numbers: number[]): LineRange | undefined {
  const lines = numbers.filter((line) => Number.isSafeInteger(line) && line > 0);
  return lines.length > 0 ? [Math.min(...lines), Math.max(...lines)] : undefined;
}

const linesIn =
  (anchor: RegExp) =>
  ({ hash }: URL): LineRange | undefined =>
    spanOf((anchor.exec(percentDecoded(hash))?.slice(1).join().match(/\d+/g) ?? []).map(Number));

const L_ANCHOR = linesIn(/^#L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?(?![\w-])/i);

const GITLAB: Omit<LinkForm, "pattern"> = {
  forge: "gitlab",
  files: (rest, query) => splits(rest, KINDS.get(query.get("ref_type")?.toLowerCase())),
  lines: L_ANCHOR,
};

const GITEA: Omit<LinkForm, "pattern"> = {
  forge: "gitea",
  files(rest): LinkedFile[] {
    const [, kind, named = ""] = /^(?:(branch|tag|commit)\/)?(.*)$/.exec(rest) ?? [];
    return splits(named, KINDS.get(kind));
  },
  lines: L_ANCHOR,
};

/** The more particular come first. */
export const LINK_FORMS: LinkForm[] = [
  { ...GITLAB, pattern: /^(.+?)\/-\/(?:blob|blame|raw|edit|tree)\/(.+)$/, isDistinctive: true },
  {
    forge: "azure-devops",
    pattern: /^(.*\/_git\/[^/]+)\/?$/,
    isDistinctive: true,
    files(_, query): LinkedFile[] {
      const [, kind, name] = /^(G[BTC])?(.*)$/s.exec(query.get("version") ?? "") ?? [];
      return [fileAt(name, query.get("path")?.replace(/^\//, "") ?? "", KINDS.get(kind))];
    },
    lines({ searchParams: query }): LineRange | undefined {
      const [start = 0, end = 0, column] = ["line", "lineEnd", "lineEndColumn"].map((key) => Number(query.get(key)));
      // A selection that ends at a line's first column holds nothing of that line.
      return spanOf([start, end > start && column === 1 ? end - 1 : end]);
    },
  },
  {
    forge: "bitbucket",
    pattern: /^(.*?\/(?:projects|users)\/[^/]+\/repos\/[^/]+)\/(?:browse|raw)\/(.+)$/,
    isDistinctive: true,
    // `until` is the commit that was picked from the file's history.
    files: (rest, query) => [fileAt(query.get("until") ?? query.get("at"), percentDecoded(rest))],
    lines: linesIn(/^#([\d,-]+)$/),
  },
  { ...GITEA, pattern: /^((?:\/[^/]+){2,}?)\/(?:src|blame|raw|media)\/((?:branch|tag|commit)\/.+)$/ },
  {
    forge: "github",
    pattern: /^(\/[^/]+\/[^/]+)\/(?:blob|blame|raw|edit|tree)\/(.+)$/,
    files: (rest) => splits(rest),
    lines: L_ANCHOR,
  },
  {
    forge: "bitbucket-cloud",
    pattern: /^(\/[^/]+\/[^/]+)\/(?:src|annotate|raw)\/(.+)$/,
    files: (rest) => splits(rest),
    // Older links have the file's name in place of `lines`.
    lines: linesIn(/^#(?:lines|cl|[^/]*\.\w+)-([\d,:]+)$/),
  },
  // Older links, which both forges still open.
  { ...GITLAB, pattern: /^((?:\/[^/]+){2,}?)\/(?:blob|blame|raw)\/(.+)$/ },
  { ...GITEA, pattern: /^(\/[^/]+\/[^/]+)\/(?:src|raw)\/(.+)$/ },
];
