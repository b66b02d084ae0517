import type { CodeObject, RepoOrigin } from "@vital/model";

const FORGES: [host: RegExp, link: (place: string, start: number, end: number) => string][] = [
  [/github/, (place, start, end) => `blob/${place}#L${start}-L${end}`],
  [/gitlab/, (place, start, end) => `-/blob/${place}#L${start}-${end}`],
  [/^bitbucket\.org$/, (place, start, end) => `src/${place}#lines-${start}:${end}`],
];

export function permalink({ remote, commit, prefix }: RepoOrigin, { path, start, end }: CodeObject): string | null {
  const link = remote && FORGES.find(([host]) => host.test(new URL(remote).hostname))?.[1];
  if (!link || !commit) return null;
  return `${remote}/${link(`${commit}/${(prefix + path).split("/").map(encodeURIComponent).join("/")}`, start, end)}`;
}
