import {
  bestBy,
  distinct,
  distinctFiles,
  type FileRef,
  type Fragment,
  fileId,
  followPath,
  groupBy,
  withSlashes,
} from "@vital/model";
import type { Lookup } from "../lookup.ts";
import { fitScore, fitsByPath } from "../paths/find-files.ts";
import { possibleFiles } from "../paths/possible-files.ts";

export interface CandidateFiles {
  /** Those that its path names, likeliest first. */
  named: FileRef[];
  /** Those whose path only ends as its path does. Its text must confirm them. */
  alike: FileRef[];
}

/** For each fragment, the indexed files that its path may mean. */
export async function candidateFiles(fragments: Fragment[], lookup: Lookup): Promise<CandidateFiles[]> {
  const { snapshot, host } = lookup;
  const repos = await snapshot.repos();
  const relative = ({ path = "" }: Fragment): string => followPath("", withSlashes(path)) ?? path;
  const filesByPath = groupBy(await snapshot.filesAt(distinct(fragments.map(relative))), ({ path }) => path);
  const isOfRepo = (file: FileRef, { repo }: Fragment): boolean => !repo || file.repo === repo;
  const possible = fragments.map((fragment) => {
    const { repo, path } = fragment;
    if (!path) return [];
    const written = repo ? [path, relative(fragment)].map((own) => ({ repo, path: own })) : [];
    const atPath = filesByPath.get(relative(fragment)) ?? [];
    const all = [...written, ...possibleFiles(path, repos, host.toAbsolute), ...atPath];
    return distinctFiles(all).filter((file) => isOfRepo(file, fragment));
  });
  const existing = await lookup.textsById(possible.flat());
  const named = possible.map((files) => files.filter((file) => existing.has(fileId(file))));

  // The rest were written on another machine, or from another folder.
  const foreign = fragments.flatMap(({ path }, index) => (path && named[index]?.length === 0 ? path : []));
  const found = await fitsByPath(foreign, lookup);
  return fragments.map((fragment, index) => {
    const own = named[index] ?? [];
    if (own.length > 0) return { named: own, alike: [] };
    const fits = (found.get(fragment.path ?? "") ?? []).filter((fit) => !fit.isBuilt && isOfRepo(fit, fragment));
    // A file's name alone has no folders to disagree.
    const sure = fits.filter(({ isSure }) => isSure || !/[/\\]/.test(fragment.path ?? ""));
    return { named: bestBy(sure, fitScore), alike: fits };
  });
}
