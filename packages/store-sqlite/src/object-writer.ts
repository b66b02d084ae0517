import { type ExtractedFile, lookUpName, type StoredObject } from "@vital/model";
import { type Connection, list, type Parameter } from "./connection.ts";
import type { SearchIndex } from "./search-index.ts";
import { LISTED } from "./statements.ts";

function toRow(key: number, file: number, position: number, object: StoredObject): Parameter[] {
  const { id, name, kind, region, line, start, end, signature, doc, nameTerms, terms, isInlineTest } = object;
  // biome-ignore format: laid out as the table's columns are
  return [
    key, file, position, id,
    name, lookUpName(object), kind, region,
    line, start, end,
    signature[0], signature[1], doc?.[0] ?? null, doc?.[1] ?? null,
    nameTerms, terms, isInlineTest ? 1 : 0, object.isAccessor ? 1 : 0,
  ];
}

type Searched = Pick<StoredObject, "nameTerms" | "terms">;

function droppedTerms(earlier: Searched[], files: ExtractedFile[]): string[] {
  if (earlier.length === 0) return [];
  const termsIn = (objects: Searched[]): Set<string> =>
    new Set(objects.flatMap(({ nameTerms, terms }) => `${nameTerms} ${terms}`.split(" ")));
  const kept = termsIn(files.flatMap(({ objects }) => objects));
  return [...termsIn(earlier)].filter((term) => term && !kept.has(term));
}

/**
 * Replaces all the objects of some files, and their search entries, with those of other files. Both are given by key.
 * An object keeps its key, and so its incoming edges, while its id lasts.
 */
export function replaceObjects(
  sql: Connection,
  search: SearchIndex,
  earlierFiles: number[],
  files: Map<number, ExtractedFile>,
): void {
  const earlier = objectsIn(sql, earlierFiles);
  let [lastKey = 0] = sql.rows<[number]>("SELECT seq FROM sqlite_sequence WHERE name = 'objects'").flat();
  const replaced = [...earlier.values()].map(({ key }) => key);
  if (files.size > 0) search.noteDropped(droppedTerms([...earlier.values()], [...files.values()]));
  else if (replaced.length > 0) search.noteRemovedFiles();
  const [added, unchanged] = [[] as number[], new Set<number>()];
  const rows = [...files].flatMap(([fileKey, { objects }]) =>
    objects.map((object, position) => {
      const old = earlier.get(object.id);
      const key = old?.key ?? ++lastKey;
      earlier.delete(object.id);
      if (old?.terms === object.terms && old.nameTerms === object.nameTerms) unchanged.add(key);
      else added.push(key);
      return toRow(key, fileKey, position, object);
    }),
  );
  if (replaced.length > 0) {
    const gone = list([...earlier.values()].map(({ key }) => key));
    for (const end of ["source", "target"]) sql.run(`DELETE FROM edges WHERE ${end} IN (${LISTED})`, gone);
    sql.run(`DELETE FROM unresolved WHERE source IN (${LISTED})`, gone);
    search.remove(replaced.filter((key) => !unchanged.has(key)));
    sql.run(`DELETE FROM objects WHERE key IN (${LISTED})`, list(replaced));
  }
  sql.insert("objects", rows);
  search.add(added);
}

function objectsIn(sql: Connection, files: number[]): Map<string, Searched & { key: number }> {
  const rows = sql.jsonRows<[string, number, string, string]>(
    `SELECT json_group_array(json_array(id, key, name_terms, terms)) FROM objects WHERE file IN (${LISTED}) GROUP BY file`,
    list(files),
  );
  return new Map(rows.map(([id, key, nameTerms, terms]) => [id, { key, nameTerms, terms }]));
}
