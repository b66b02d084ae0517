// Links to a repo's lines, commits and pull requests on its forge. A link is one that opens, or there is none.
import type { LineRange, RepoRecord } from "@vital/model";

export const FORGE_KINDS = ["github", "gitlab", "bitbucket", "gitea", "forgejo", "azure-devops"] as const;

type ForgeKind = (typeof FORGE_KINDS)[number];

export type LinkedRepo = Pick<RepoRecord, "remote" | "commit" | "prefix" | "forges">;

interface Lines {
  /** From git's root, and encoded. */
  path: string;
  start: number;
  end: number;
}

/** Bitbucket's two products share a kind, but not their links. Forgejo's are Gitea's. */
export type ForgeName = Exclude<ForgeKind, "forgejo"> | "bitbucket-cloud";

interface Forge {
  name: ForgeName;
  /** The path of a repo's page, where that is not the path that git fetches. */
  home?(path: string): string | undefined;
  file(commit: string, path: string): string;
  /** What follows the link to a file. */
  lines(lines: Lines): string;
  commits: string;
  pullRequests: string;
}

/** Forges show these as a page, which has no lines to link to, unless they are asked for the source. */
const RENDERED =
  /\.(?:md|mdx|mdown|mdwn|mkdn?|markdown|livemd|rmd|qmd|litcoffee|re?st(?:\.txt)?|adoc|asciidoc|asc|org|textile|rdoc|creole|(?:media)?wiki|pod6?|csv|tsv|svg|(?:geo|topo)json|mmd|mermaid)$/i;
const ifRendered = (path: string, query: string): string => (RENDERED.test(path) ? query : "");

const GITEA: Forge = {
  name: "gitea",
  file: (commit, path) => `/src/commit/${commit}/${path}`,
  lines: ({ path, start, end }) => `${ifRendered(path, "?display=source")}#L${start}-L${end}`,
  commits: "commit",
  pullRequests: "pulls",
};

const BITBUCKET_CLOUD: Forge = {
  name: "bitbucket-cloud",
  file: (commit, path) => `/src/${commit}/${path}`,
  lines: ({ start, end }) => `#lines-${start}:${end}`,
  commits: "commits",
  pullRequests: "pull-requests",
};

const FORGES: Record<ForgeKind, Forge> = {
  github: {
    name: "github",
    file: (commit, path) => `/blob/${commit}/${path}`,
    lines: ({ path, start, end }) => `${ifRendered(path, "?plain=1")}#L${start}-L${end}`,
    commits: "commit",
    pullRequests: "pull",
  },
  gitlab: {
    name: "gitlab",
    file: (commit, path) => `/-/blob/${commit}/${path}`,
    lines: ({ path, start, end }) => `${ifRendered(path, "?plain=1")}#L${start}-${end}`,
    commits: "-/commit",
    pullRequests: "-/merge_requests",
  },
  // Data Center, which is what any host but bitbucket.org runs.
  bitbucket: {
    name: "bitbucket",
    home(path): string | undefined {
      const [, root, personal, owner = "", name] = /^(.*?)(?:\/scm)?\/(~?)([^/]+)\/([^/]+)$/.exec(path) ?? [];
      return name && `${root}/${personal ? `users/${owner}` : `projects/${owner.toUpperCase()}`}/repos/${name}`;
    },
    file: (commit, path) => `/browse/${path}?at=${commit}`,
    lines: ({ start, end }) => `#${start}-${end}`,
    commits: "commits",
    pullRequests: "pull-requests",
  },
  gitea: GITEA,
  forgejo: GITEA,
  "azure-devops": {
    name: "azure-devops",
    home: (path) => /^(.*)\/_(?:git|ssh)(\/[^/]+)$/.exec(path)?.slice(1).join("/_git"),
    file: (commit, path) => `?path=/${path}&version=GC${commit}`,
    // It selects characters, so whole lines end where the next one starts.
    lines: ({ start, end }) => `&line=${start}&lineEnd=${end + 1}&lineStartColumn=1&lineEndColumn=1&_a=contents`,
    commits: "commit",
    pullRequests: "pullrequest",
  },
};

const PUBLIC_HOSTS: [RegExp, Forge][] = [
  [/^github\.com$|\.ghe\.com$/, FORGES.github],
  [/^gitlab\.com$/, FORGES.gitlab],
  [/^bitbucket\.org$/, BITBUCKET_CLOUD],
  [/^(?:codeberg\.org|gitea\.com)$/, GITEA],
  [/^dev\.azure\.com$|\.visualstudio\.com$/, FORGES["azure-devops"]],
];

/** `gitlab.example.com` or `gitlab.internal`, but no SSH alias such as `github-work`, `github.com-work` or `work.github.com`. */
const NAMED_HOST =
  /\b(github|gitlab|bitbucket|gitea|forgejo)\b(?!\.(?:com|org)\b)[\w-]*\.(?:(?:[\w-]+\.)+[a-z]+|internal|local|lan|corp)$/;

const publicForgeAt = (host: string): Forge | undefined => PUBLIC_HOSTS.find(([pattern]) => pattern.test(host))?.[1];

const forgeOfKind = (kind: string | undefined): Forge | undefined =>
  Object.entries(FORGES).find(([name]) => name === kind)?.[1];

const forgeNamedBy = (host: string): Forge | undefined =>
  /\bssh\b/.test(host) ? undefined : forgeOfKind(NAMED_HOST.exec(host)?.[1]);

/** Some forges take SSH at a host of its own, which serves no pages. */
function onTheWeb(remote: string): URL {
  const url = new URL(
    remote.replace(
      /^https:\/\/(?:ssh\.dev\.azure|vs-ssh\.visualstudio)\.com\/v3\/([^/]+\/[^/]+)/,
      "https://dev.azure.com/$1/_git",
    ),
  );
  const host = url.hostname.replace(/^(?:alt)?ssh\./, "");
  if (publicForgeAt(host) || forgeNamedBy(host)) url.hostname = host;
  const bare = url.hostname.replace(/^www\./, "");
  if (publicForgeAt(bare)) url.hostname = bare;
  return url;
}

/** How sure it is that an address has pages: a public forge, a host that is named after a forge, any domain, or not at all. */
export function webLikelihoodOf(remote: string): number {
  const { hostname } = onTheWeb(remote);
  if (publicForgeAt(hostname)) return 3;
  return forgeNamedBy(hostname) ? 2 : Number(/\.[a-z]+$/.test(hostname));
}

function siteOf(remote: string, forges: LinkedRepo["forges"] = {}): { url: URL; forge: Forge | undefined } {
  const url = onTheWeb(remote);
  const kindAt = (host: string): string | undefined =>
    Object.entries(forges).find(([own]) => own.toLowerCase() === host)?.[1];
  const configuredAt = ({ host, hostname }: URL): Forge | undefined => forgeOfKind(kindAt(host) ?? kindAt(hostname));
  // Where `ssh.git.example.com` is fetched from, the pages are at the host that is configured.
  if (!configuredAt(url) && kindAt(url.hostname.replace(/^ssh\./, "")))
    url.hostname = url.hostname.slice("ssh.".length);
  return { url, forge: publicForgeAt(url.hostname) ?? configuredAt(url) ?? forgeNamedBy(url.hostname) };
}

export const forgeOf = ({ remote, forges }: Pick<LinkedRepo, "remote" | "forges">): ForgeName | undefined =>
  remote ? siteOf(remote, forges).forge?.name : undefined;

/** Where a repo's pages are. If its forge is not known, everywhere that they may be. */
export function homesOf({ remote, forges }: Pick<LinkedRepo, "remote" | "forges">): string[] {
  if (!remote) return [];
  const { url, forge } = siteOf(remote, forges);
  const paths = (forge ? [forge] : Object.values(FORGES)).map(({ home }) => (home ? home(url.pathname) : url.pathname));
  return [...new Set(paths)].flatMap((path) => (path ? url.origin + path : []));
}

function pageOf({ remote, forges }: LinkedRepo): { forge: Forge; home: string } | undefined {
  if (!remote) return undefined;
  const { url, forge } = siteOf(remote, forges);
  const path = forge?.home ? forge.home(url.pathname) : url.pathname;
  // A wiki is a repository, but has no pages for its files. Azure's old SSH form names its account only as the user.
  const hasPages = path && !path.endsWith(".wiki") && !url.hostname.startsWith("vs-ssh.");
  return forge && hasPages ? { forge, home: url.origin + path } : undefined;
}

/** With no lines, to the whole file. */
export function permalink(repo: LinkedRepo, path: string, lines?: LineRange): string | null {
  const page = pageOf(repo);
  if (!page || !repo.commit) return null;
  const encoded = (repo.prefix + path).split("/").map(encodeURIComponent).join("/");
  const file = page.home + page.forge.file(repo.commit, encoded);
  return lines ? file + page.forge.lines({ path: encoded, start: lines[0], end: lines[1] }) : file;
}

export function commitLink(repo: LinkedRepo, commit: string): string | null {
  const page = pageOf(repo);
  return page ? `${page.home}/${page.forge.commits}/${commit}` : null;
}

export function pullRequestLink(repo: LinkedRepo, number: number): string | null {
  const page = pageOf(repo);
  return page ? `${page.home}/${page.forge.pullRequests}/${number}` : null;
}
