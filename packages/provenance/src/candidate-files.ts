import {
  distinct,
  distinctFiles,
  type FileRef,
  type Fragment,
  followPath,
  groupBy,
  type Snapshot,
  termsOf,
} from "@vital/model";
import { readingsOf, withSlashes } from "./readings.ts";

const RAREST_TERMS = 12;
const OBJECTS_TRIED = 20;

/** For each fragment, the files that it may come from, likeliest first. Some of them may not exist. */
export async function candidateFiles(
  fragments: Fragment[],
  snapshot: Snapshot,
  toAbsolute: (path: string) => string,
): Promise<FileRef[][]> {
  const repos = await snapshot.repos();
  const relative = ({ path = "" }: Fragment): string => followPath("", withSlashes(path)) ?? path;
  const filesByPath = groupBy(await snapshot.filesAt(distinct(fragments.map(relative))), ({ path }) => path);
  const files: FileRef[][] = [];
  for (const fragment of fragments) {
    const { repo, path, text = "" } = fragment;
    if (!path) {
      files.push(await filesWithTerms(text, repo, snapshot));
      continue;
    }
    const readings = [...readingsOf(path, repos, toAbsolute), ...(filesByPath.get(relative(fragment)) ?? [])];
    files.push(
      repo
        ? distinctFiles([{ repo, path }, { repo, path: relative(fragment) }, ...readings]).filter(
            (file) => file.repo === repo,
          )
        : distinctFiles(readings),
    );
  }
  return files;
}

async function filesWithTerms(text: string, repo: string | undefined, snapshot: Snapshot): Promise<FileRef[]> {
  const counts = await snapshot.termCounts(distinct(termsOf(text)));
  const rarest = [...counts]
    .sort((a, b) => a[1] - b[1])
    .slice(0, RAREST_TERMS)
    .map(([term]) => term);
  const ids = await snapshot.candidates(rarest, { limit: OBJECTS_TRIED, repos: repo ? [repo] : undefined });
  return distinctFiles(await snapshot.objects(ids));
}
