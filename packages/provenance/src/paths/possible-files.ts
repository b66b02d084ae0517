import { distinctFiles, type FileRef, followPath, type RepoOrigin, withSlashes } from "@vital/model";

/** The files that a path may mean, likeliest first: as `REPO/PATH`, then as a path on disk. */
export function possibleFiles(written: string, repos: RepoOrigin[], toAbsolute: (path: string) => string): FileRef[] {
  const under = (path: string, folder: string, repo: string): FileRef[] => {
    const inside = path.startsWith(`${folder}/`) ? followPath("", path.slice(folder.length + 1)) : undefined;
    return inside ? [{ repo, path: inside }] : [];
  };
  const absolute = withSlashes(toAbsolute(written));
  const innermostFirst = repos.toSorted((a, b) => b.source.length - a.source.length);
  return distinctFiles([
    ...[written, withSlashes(written)].flatMap((path) => repos.flatMap(({ name }) => under(path, name, name))),
    ...innermostFirst.flatMap(({ name, source }) => under(absolute, withSlashes(source), name)),
  ]);
}
