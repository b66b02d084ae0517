// What a diff adds and removes. The index has only one of its sides, so the other is parsed and resolved here.
import { isOutdated } from "@vital/ingest/outdated";
import { familyOf } from "@vital/languages/profiles";
import {
  distinctBy,
  type Edge,
  type ExtractedFile,
  type FileRef,
  fileId,
  type GraphObject,
  groupBy,
  type Resolution,
  type SearchableObject,
} from "@vital/model";
import type { Lookup, OtherSide } from "@vital/provenance";
import type { BrokenRequest } from "@vital/walks/results";
import { brokenRequests } from "./broken-requests.ts";

type Replacement = OtherSide & { file: ExtractedFile | undefined };

type Resolved = FileRef & Pick<Resolution, "edges" | "traffic">;

export interface Change {
  /** The objects that the change adds or removes, and the index lacks. */
  unindexed: SearchableObject[];
  /** The objects that it removes, and the index still has. */
  stillIndexed: GraphObject[];
  /** The edges that the removed among `unindexed` had, to and from objects of the index. */
  edges: Edge[];
  /** The ids of all that it removes, whether the index has them or not. */
  removed: Set<string>;
  broken: BrokenRequest[];
  notes: string[];
}

const OUTDATED = 'The users of what the diff removes cannot be found until the store is upgraded. Run "vital index".';

export async function changeOf(otherSides: OtherSide[], lookup: Lookup): Promise<Change> {
  const { snapshot } = lookup;
  const hasRoutes = await mayHaveRoutes(otherSides, lookup);
  // Configuration has no edges, but may say where requests go.
  const all = await extracted(hasRoutes ? otherSides : otherSides.filter(isSource));
  const replacements = all.filter(isSource);
  const indexed = await snapshot.outlines(replacements);
  const indexedIds = new Set(indexed.map(({ id }) => id));
  const on = (side: OtherSide["side"]): Replacement[] => replacements.filter((file) => file.side === side);
  const newIn = (files: Replacement[]): SearchableObject[] =>
    files.flatMap(({ file }) => file?.objects ?? []).filter(({ id }) => !indexedIds.has(id));
  const [before, after] = [on("before"), on("after")];
  const [deleted, laterFiles] = [newIn(before), new Set(after.map(fileId))];
  const laterIds = new Set(after.flatMap(({ file }) => file?.objects.map(({ id }) => id) ?? []));
  const stillIndexed = indexed.filter((object) => laterFiles.has(fileId(object)) && !laterIds.has(object.id));

  const canResolve = !(await lookup.records()).some(isOutdated);
  const resolved = async (side: OtherSide["side"], isNeeded: boolean): Promise<Resolved[]> =>
    isNeeded && canResolve
      ? resolvedWith(
          all.filter((file) => file.side === side),
          lookup,
        )
      : [];
  const [former, later] = [
    await resolved("before", hasRoutes || deleted.length > 0),
    await resolved("after", hasRoutes),
  ];
  const edges = formerEdges(deleted, before, indexed, former);
  const broken = hasRoutes ? await brokenRequests(former, later, lookup) : [];
  const unindexed = inLikeliestRepo([...deleted, ...newIn(after)], replacements, edges);
  const removed = new Set([...deleted, ...stillIndexed].map(({ id }) => id));
  return {
    unindexed,
    stillIndexed,
    edges,
    removed,
    broken,
    notes: canResolve || deleted.length === 0 ? [] : [OUTDATED],
  };
}

const isSource = ({ path, text }: OtherSide): boolean =>
  familyOf(path) !== undefined || text?.startsWith("#!") === true;

/** A diff that is applied may have removed the last route. */
const mayHaveRoutes = async (otherSides: OtherSide[], { traffic, snapshot }: Lookup): Promise<boolean> =>
  otherSides.length > 0 && ((await traffic.wiring()).length > 0 || (await snapshot.traffic("requests")).length > 0);

/** Every file whose edges or traffic would differ, with those that would not be there. */
async function resolvedWith(replacements: Replacement[], { snapshot }: Lookup): Promise<Resolved[]> {
  if (replacements.length === 0) return [];
  const resolved: Resolved[] = replacements.flatMap(({ repo, path, file }) => (file ? [] : { repo, path, edges: [] }));
  for await (const file of (await import("@vital/ingest")).resolveInstead(replacements, snapshot)) resolved.push(file);
  return resolved;
}

/** A file that cannot be parsed is taken to be as the index has it. */
async function extracted(sources: OtherSide[]): Promise<Replacement[]> {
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

function formerEdges(
  deleted: GraphObject[],
  before: Replacement[],
  indexed: GraphObject[],
  resolved: Resolved[],
): Edge[] {
  const deletedIds = new Set(deleted.map(({ id }) => id));
  const former = new Map(before.flatMap(({ file }) => file?.objects ?? []).map((object) => [object.id, object]));
  const current = new Map(indexed.map((object) => [object.id, object]));
  // A call's line has moved with its object, but a module's lines may each have moved by another distance.
  const atCurrentLines = ({ lines, ...edge }: Edge): Edge => {
    const [was, is] = [former.get(edge.from), current.get(edge.from)];
    if (!lines || (was && (!is || is.kind === "module"))) return edge;
    return { ...edge, lines: was && is ? lines.map((line) => line - was.line + is.line) : lines };
  };
  return resolved.flatMap(({ edges }) =>
    edges.filter(({ from, to }) => deletedIds.has(from) || deletedIds.has(to)).map(atCurrentLines),
  );
}

/** If a file could belong to several repos, keeps it in the one that uses it, or else in the first. */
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
