// Which files' resolution read which keys. The full-text index is the inverted list.
import { distinct, distinctFiles, type FileRef, fileId, inBatches, type Resolution } from "@vital/model";
import type { Staging } from "./generation.ts";
import { tagOf } from "./keys.ts";
import { Shelf } from "./shelf.ts";
import { visible } from "./statements.ts";

/** Lucene takes 1,024 clauses. */
const KEYS_A_QUERY = 1000;

const READERS = `UNWIND $queries AS query
  CALL db.index.fulltext.queryNodes('vital_reads', query) YIELD node AS entry
  WHERE entry.workspace = $workspace AND ${visible("entry")}
  RETURN collect(DISTINCT entry.value)`;

const SHELF = new Shelf<FileRef>("reads");

/** Two keys that collide cost only a file resolved again for nothing. */
const tagsOf = ({ workspace }: Staging, keys: string[]): string[] => distinct(keys).map((key) => tagOf(workspace, key));

export function putReads(staging: Staging, repo: string, resolutions: Resolution[]): Promise<void> {
  return SHELF.put(
    staging,
    resolutions.map(({ path, reads }) => ({
      name: fileId({ repo, path }),
      value: { repo, path },
      reads: tagsOf(staging, reads).join(" "),
    })),
  );
}

export const removeReads = (staging: Staging, files: FileRef[]): Promise<void> =>
  SHELF.remove(staging, files.map(fileId));

export async function findReaders(staging: Staging, keys: string[]): Promise<FileRef[]> {
  const queries = inBatches(tagsOf(staging, keys), KEYS_A_QUERY).map((tags) => tags.join(" "));
  const [[files = []] = []] = await staging.run<[string[]]>(READERS, { queries });
  return distinctFiles(files.map((file) => JSON.parse(file)));
}
