// Which files' resolution read which keys. The full-text index is the inverted list.
import { distinct, distinctFiles, type FileRef, fileId, inBatches, type Resolution } from "@vital/model";
import { type Generation, listOf, type Staging } from "./generation.ts";
import { tagOf } from "./keys.ts";
import { visible } from "./statements.ts";
import { VersionedMap } from "./versioned-map.ts";

/** Lucene takes 1,024 clauses. */
const KEYS_PER_QUERY = 1000;

const ENTRIES = `CALL db.index.fulltext.queryNodes('vital_reads', query) YIELD node AS entry
  WHERE entry.workspace = $workspace AND ${visible("entry")}`;

const READERS = `UNWIND $keys AS query ${ENTRIES} RETURN collect(DISTINCT entry.value)`;

const READERS_BY_KEY = `UNWIND $keys AS key WITH key[0] AS name, key[1] AS query ${ENTRIES}
  RETURN name, collect(entry.value)`;

export const READS = new VersionedMap<FileRef>("reads");

/** If two keys collide, a file is only resolved again needlessly. */
const tagsOf = ({ workspace }: Generation, keys: string[]): string[] =>
  distinct(keys).map((key) => tagOf(workspace, key));

export function putReads(staging: Staging, repo: string, resolutions: Resolution[]): Promise<void> {
  const entries = resolutions.map(({ path, reads }) => ({
    name: fileId({ repo, path }),
    value: { repo, path },
    reads: tagsOf(staging, reads).join(" "),
  }));
  return READS.put(staging, entries);
}

export async function findReaders(generation: Generation, keys: string[]): Promise<FileRef[]> {
  const queries = inBatches(tagsOf(generation, keys), KEYS_PER_QUERY).map((tags) => tags.join(" "));
  const files = await listOf<string>(generation, READERS, { keys: queries });
  return distinctFiles(files.map((file) => JSON.parse(file)));
}

export async function reposReading({ run, workspace }: Generation, keys: string[]): Promise<Map<string, string[]>> {
  const rows = await run<[string, string[]]>(READERS_BY_KEY, { keys: keys.map((key) => [key, tagOf(workspace, key)]) });
  return new Map(rows.map(([key, files]) => [key, distinct(files.map((file): string => JSON.parse(file).repo))]));
}
