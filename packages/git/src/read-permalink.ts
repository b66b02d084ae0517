// Reads a pasted link to a file on a forge, and finds the indexed repos that it may be in.
import type { LineRange } from "@vital/model";
import { percentDecoded } from "@vital/text";
import { forgeOf, homesOf, type LinkedRepo } from "./forges.ts";
import { LINK_FORMS, type LinkedFile, type LinkForm } from "./link-forms.ts";

type Repo = Pick<LinkedRepo, "remote" | "prefix" | "forges">;

export interface Permalink<R> {
  /** The address of the repo's page, as the link has it. */
  remote: string;
  lines?: LineRange;
  /** The repos of that remote. None if it is not indexed. */
  repos: R[];
  /**
   * Every way to read the link, likeliest first, with the path inside the repo's indexed folder. None if the file is
   * outside the indexed folders.
   */
  places: (LinkedFile & { repo: R })[];
}

/** Forges' servers refuse longer ones. */
const MAX_LENGTH = 8192;
const FULL_HASH_FOLDER = /\/[\da-f]{40}(?:[\da-f]{24})?\//i;

/** As Markdown, Slack, mail and prose wrap a link. */
const WRAPPERS = [
  /^\[[^\]]*\]\((.+)\)$/,
  /^<([^|]+)(?:\|.*)?>$/,
  /^\((.+)\)$/,
  /^["'`“‘](.+)["'`”’]$/,
  /^(.*[^.,;:!?])[.,;:!?]+$/,
];

function unwrapped(text: string): string {
  const inner = WRAPPERS.map((wrapper) => wrapper.exec(text)?.[1]).find(Boolean);
  return inner ? unwrapped(inner.trim()) : text;
}

function linkIn(pasted: string): URL | undefined {
  if (pasted.length > MAX_LENGTH || /[\r\n]/.test(pasted)) return undefined;
  const text = unwrapped(pasted).replaceAll("&amp;", "&");
  // Without a scheme, `host/owner/name/blob/x/y` may as well be a file's path.
  const lacksScheme = /^[\w-]+\.[\w.:-]+\//.test(text) && (/#L\d/.test(text) || FULL_HASH_FOLDER.test(text));
  const address = (lacksScheme ? `https://${text}` : text)
    .replace(/^(https?:\/\/)raw\.githubusercontent\.com(\/[^/]+\/[^/]+)/i, "$1github.com$2/raw")
    .replace(/^(https?:\/\/)(?:github\.dev|vscode\.dev\/github)\//i, "$1github.com/");
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

/** The same for every spelling of a repo's address. It has no port, because a remote that is fetched by SSH does not tell it. */
function keyOf(home: string): string {
  const { hostname, pathname } = new URL(home);
  return (hostname.replace(/^www\./, "") + percentDecoded(pathname).toLowerCase())
    .replace(/\.git$/, "")
    .replace(/^([^./]+)\.visualstudio\.com(?:\/defaultcollection)?/, "dev.azure.com/$1")
    .replace(/^(dev\.azure\.com\/[^/]+)\/_git(\/[^/]+)$/, "$1$2/_git$2");
}

const isFilePath = (path: string): boolean =>
  path.split("/").every((part) => part !== "" && part !== "." && part !== ".." && !part.includes("\0"));

function readAs<R extends Repo>(form: LinkForm, link: URL, all: R[]): Permalink<R> | undefined {
  const [, home, rest = ""] = form.pattern.exec(link.pathname) ?? [];
  const files = home ? form.files(rest, link.searchParams).filter(({ path }) => isFilePath(path)) : [];
  if (files.length === 0) return undefined;
  const remote = link.origin + home;
  const key = keyOf(remote);
  const repos = all.filter((repo) => homesOf(repo).some((own) => keyOf(own) === key));
  const innermostFirst = repos.toSorted((a, b) => b.prefix.length - a.prefix.length);
  const places = files.flatMap((file) =>
    innermostFirst
      .filter(({ prefix }) => file.path.startsWith(prefix))
      .map((repo) => ({ ...file, repo, path: file.path.slice(repo.prefix.length) })),
  );
  const lines = form.lines(link);
  return { remote, ...(lines && { lines }), repos, places };
}

/** Undefined if the text is not a forge's link to a file, as a route's URL is not. */
export function readPermalink<R extends Repo>(text: string, repos: R[]): Permalink<R> | undefined {
  const link = linkIn(text.trim());
  if (!link) return undefined;
  const forge = forgeOf({ remote: link.origin, forges: Object.assign({}, ...repos.map(({ forges }) => forges)) });
  for (const form of LINK_FORMS) {
    const read = !forge || form.forge === forge ? readAs(form, link, repos) : undefined;
    if (!read) continue;
    if (forge || form.isDistinctive || read.repos.length > 0 || read.lines) return read;
  }
  return undefined;
}
