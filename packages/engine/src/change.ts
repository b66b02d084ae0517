// What a diff adds and removes. The index has only one of its sides, so the other is parsed and resolved here.
import { isOutdated } from "@vital/ingest/outdated";
import { familyOf } from "@vital/languages/profiles";
import {
  distinctBy,
  type Edge,
  type ExtractedFile,
  fileId,
  type GraphObject,
  groupBy,
  type SearchableObject,
  type Snapshot,
} from "@vital/model";
import type { OtherSide } from "@vital/provenance";

type Replacement = OtherSide & { file: ExtractedFile | undefined };

export interface Change {
  /** The objects that the change adds or removes, and the index lacks. */
  unindexed: SearchableObject[];
  /** The objects that it removes, and the index still has. */
  going: GraphObject[];
  /** The edges that the removed among `unindexed` had, to and from objects of the index. */
  edges: Edge[];
  /** The ids of all that it removes, whether the index has them or not. */
  removed: Set<string>;
  notes: string[];
}

const OUTDATED = 'The users of what the diff removes cannot be found until the store is upgraded. Run "vital index".';

export async function changeOf(otherSides: OtherSide[], snapshot: Snapshot): Promise<Change> {
  const replacements = await extracted(otherSides);
  const indexed = await snapshot.outlines(replacements);
  const indexedIds = new Set(indexed.map(({ id }) => id));
  const on = (side: OtherSide["side"]): Replacement[] => replacements.filter((file) => file.side === side);
  const newIn = (files: Replacement[]): SearchableObject[] =>
    files.flatMap(({ file }) => file?.objects ?? []).filter(({ id }) => !indexedIds.has(id));
  const [before, after] = [on("before"), on("after")];
  const [gone, laterFiles] = [newIn(before), new Set(after.map(fileId))];
  const laterIds = new Set(after.flatMap(({ file }) => file?.objects.map(({ id }) => id) ?? []));
  const going = indexed.filter((object) => laterFiles.has(fileId(object)) && !laterIds.has(object.id));

  const canResolve = gone.length === 0 || !(await snapshot.repoRecords()).some(isOutdated);
  const edges = gone.length > 0 && canResolve ? await formerEdges(gone, before, indexed, snapshot) : [];
  const unindexed = inLikeliestRepo([...gone, ...newIn(after)], replacements, edges);
  return {
    unindexed,
    going,
    edges,
    removed: new Set([...gone, ...going].map(({ id }) => id)),
    notes: canResolve ? [] : [OUTDATED],
  };
}

/** Only source has edges. A file that cannot be parsed is taken to be as the index has it. */
async function extracted(otherSides: OtherSide[]): Promise<Replacement[]> {
  const sources = otherSides.filter(({ path, text }) => familyOf(path) || text?.startsWith("#!"));
  if (sources.length === 0) return [];
  const texts = sources.flatMap(({ repo, path, text }) => (text === undefined ? [] : { repo, path, text }));
  const files = await (await import("@vital/ingest")).extractTexts(texts);
  const replacements = sources.map((source) => ({ ...source, file: files.get(fileId(source)) }));
  // One file may take the path that another leaves.
  return distinctBy(
    [...replacements.filter(({ file }) => file), ...replacements.filter(({ text }) => text === undefined)],
    fileId,
  );
}

async function formerEdges(
  gone: GraphObject[],
  before: Replacement[],
  indexed: GraphObject[],
  snapshot: Snapshot,
): Promise<Edge[]> {
  const goneIds = new Set(gone.map(({ id }) => id));
  const former = new Map(before.flatMap(({ file }) => file?.objects ?? []).map((object) => [object.id, object]));
  const today = new Map(indexed.map((object) => [object.id, object]));
  // A call's line has moved with its object, but a module's lines may each have moved by another distance.
  const atTodaysLines = ({ lines, ...edge }: Edge): Edge => {
    const [was, is] = [former.get(edge.from), today.get(edge.from)];
    if (!lines || (was && (!is || is.kind === "module"))) return edge;
    return { ...edge, lines: was && is ? lines.map((line) => line - was.line + is.line) : lines };
  };
  const edges: Edge[][] = [];
  for await (const own of (await import("@vital/ingest")).resolveInstead(before, snapshot)) {
    edges.push(own.filter(({ from, to }) => goneIds.has(from) || goneIds.has(to)).map(atTodaysLines));
  }
  return edges.flat();
}

/** A file that could be any repo's is taken for that of the one which uses it, or else the first. */
function inLikeliestRepo(objects: SearchableObject[], replacements: Replacement[], edges: Edge[]): SearchableObject[] {
  const ids = new Set(objects.map(({ id }) => id));
  const used = new Set(edges.flatMap(({ from, to }) => (ids.has(from) ? [] : to)));
  const usedFiles = new Set(objects.filter(({ id }) => used.has(id)).map(fileId));
  const guesses = groupBy(
    replacements.filter(({ isGuessed }) => isGuessed),
    ({ path }) => path,
  );
  const unlikely = [...guesses.values()].flatMap((files) => {
    const unused = files.filter((file) => !usedFiles.has(fileId(file)));
    return unused.length < files.length ? unused : unused.slice(1);
  });
  const dropped = new Set(unlikely.map(fileId));
  return objects.filter((object) => !dropped.has(fileId(object)));
}
