import {
  type FileRef,
  fileId,
  type GraphObject,
  type LineRange,
  NotFound,
  parseId,
  type RepoOrigin,
  type Snapshot,
  unknownRepo,
  VitalError,
} from "@vital/model";
import { possibleFiles } from "./paths/possible-files.ts";
import { skippedError } from "./target/skipped-file.ts";

const LOCATION = /^(.+?):(\d+)(?:-(\d+)|:\d+)?$/s;

/** The part of a location before its line. Undefined if it is no location. */
export const pathOfLocation = (target: string): string | undefined => LOCATION.exec(target)?.[1];

/** Lines of an indexed file. */
export interface Place extends FileRef {
  lines: LineRange;
  outline: GraphObject[];
}

/**
 * Finds `REPO/PATH:LINE[-END]`, or a file-system path with the same suffix. A column after the line is ignored.
 * `toAbsolute` says where a file-system path leads.
 */
export async function findPlace(
  location: string,
  snapshot: Snapshot,
  toAbsolute: (path: string) => string,
): Promise<Place> {
  const [, path, first, last = first] = LOCATION.exec(location) ?? [];
  const lines: LineRange = [Number(first), Number(last)];
  if (!path || lines[0] < 1 || lines[1] < lines[0]) {
    throw new VitalError(
      "usage",
      `"${location}" is not a location. Write REPO/PATH:LINE or REPO/PATH:LINE-END, with lines from 1.`,
    );
  }
  const repos = await snapshot.repos();
  const files = possibleFiles(path, repos, toAbsolute);
  const objects = await snapshot.outlines(files);
  const [module] = objects;
  if (!module) throw skippedError(path, await snapshot.repoRecords(), toAbsolute) ?? notIndexed(path, files, repos);
  if (lines[0] > module.end) {
    throw new NotFound(
      `${fileId(module)} has ${module.end} lines in the index, not ${lines[0]}. If it has changed, run "vital index".`,
    );
  }
  const outline = objects.filter((object) => fileId(object) === fileId(module));
  return { repo: module.repo, path: module.path, lines: [lines[0], Math.min(lines[1], module.end)], outline };
}

function notIndexed(path: string, [file]: FileRef[], repos: RepoOrigin[]): VitalError {
  if (!file && /^[^./\\][^\\]*\//.test(path)) return unknownRepo(parseId(path).repo, repos);
  return new NotFound(
    `${path} is not in the index. Check the path, and that it is neither excluded nor ignored by git.`,
  );
}
