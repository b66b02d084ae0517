import { fileId, NotFound, type RepoRecord, skippedIn, whySkipped, withSlashes } from "@vital/model";
import { possibleFiles } from "../paths/possible-files.ts";

/** The error for a path that is not in the index because it was skipped. Undefined for any other. */
export function skippedError(
  written: string,
  records: RepoRecord[],
  toAbsolute: (path: string) => string,
): NotFound | undefined {
  const ending = `/${withSlashes(written)}`;
  const named = records.flatMap((record) =>
    skippedIn(record).flatMap(({ path }) => (`/${path}`.endsWith(ending) ? { repo: record.name, path } : [])),
  );
  for (const file of [...possibleFiles(written, records, toAbsolute), ...named]) {
    const reason = whySkipped(records.find(({ name }) => name === file.repo) as RepoRecord, file.path);
    if (reason) return new NotFound(`${fileId(file)} is not in the index, because it was skipped (${reason}).`);
  }
  return undefined;
}
