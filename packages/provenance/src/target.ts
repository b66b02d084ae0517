// Finds what a location, an id, a file's path or a name means.
import {
  baseName,
  compareText,
  distinct,
  type FileRef,
  fileId,
  type GraphObject,
  isTest,
  isType,
  keyOf,
  labelOf,
  MODULE_NAME,
  objectId,
  repoOf,
  shortName,
  squeezed,
  unknownRepo,
  VitalError,
} from "@vital/model";
import type { Finding, Sighting } from "./finding.ts";
import { followIds } from "./lineage.ts";
import type { IndexedFile, Lookup } from "./lookup.ts";
import { objectsAround, objectsAt, wholeOf } from "./objects-at.ts";
import { readingsOf } from "./paths/readings.ts";
import { findPlace, isLocation } from "./place.ts";

const MOST_NAMESAKES = 1000;
const CANDIDATES_LISTED = 12;

/** It has at least one sighting. A name that several objects have gives one for each. */
export async function findTarget(written: string, lookup: Lookup): Promise<Finding> {
  const target = written.trim();
  const finding = { line: 1, text: labelOf(target) };
  if (isLocation(target)) return { ...finding, sightings: [await atLocation(target, lookup)] };

  const sightingsOf = (objects: GraphObject[], reason: string): Sighting[] =>
    objects.map((object) => ({ portions: [wholeOf(object)], confidence: "exact", reason }));
  const inFiles = await byPath(target, lookup);
  if (inFiles.length > 0) return { ...finding, sightings: sightingsOf(inFiles, "by its id or path") };
  const named = await byName(target, lookup);
  if (named.length > 0) return { ...finding, sightings: sightingsOf(named, "by its name") };

  const moved = target.includes("#") ? (await followIds([target], lookup)).get(target) : undefined;
  if (!moved || !lookup.isInScope(moved)) throw await notFound(target, lookup);
  const sighting: Sighting = { portions: [wholeOf(moved)], confidence: "likely", reason: "moved or renamed" };
  return { ...finding, sightings: [sighting], note: `${target} is now ${moved.id}` };
}

/** The objects of a target that must mean one place. A method's overloads count as one. */
export async function findOneTarget(
  target: string,
  lookup: Lookup,
): Promise<{ objects: GraphObject[]; notes: string[] }> {
  const { sightings, note } = await findTarget(target, lookup);
  const objects = sightings.flatMap(({ portions }) => portions.map(({ object }) => object));
  const areOverloads = distinct(objects.map((object) => objectId(object, object.name))).length === 1;
  if (sightings.length === 1 || areOverloads) return { objects, notes: note ? [`${note}.`] : [] };
  const count = objects.length < MOST_NAMESAKES ? objects.length : `${objects.length} or more`;
  const remedy =
    objects.length > CANDIDATES_LISTED ? 'Give an id. "vital search" lists more than these:' : "Give one of these ids:";
  throw new VitalError("usage", `"${target}" fits ${count} objects. ${remedy}`, { candidates: firstIds(objects) });
}

const firstIds = (objects: GraphObject[]): string[] => objects.slice(0, CANDIDATES_LISTED).map(({ id }) => id);

async function atLocation(location: string, lookup: Lookup): Promise<Sighting> {
  const place = await findPlace(location, lookup.snapshot, lookup.surroundings.toAbsolute);
  const file = (await lookup.files([place])).get(fileId(place)) as IndexedFile;
  const portions = objectsAt(file, place.lines);
  const around = objectsAround(file, place.lines).filter((outer) => !portions.some(({ object }) => object === outer));
  return {
    portions,
    around: around.map((object) => ({ object, lines: place.lines })),
    confidence: "exact",
    reason: "by its lines",
  };
}

/** An id, whose path may also be the file's on disk, or its end; or a path alone, which means the file's module. */
async function byPath(target: string, lookup: Lookup): Promise<GraphObject[]> {
  const [exact] = target.includes("#") ? await lookup.snapshot.objects([target]) : [];
  if (exact && lookup.isInScope(exact)) return [exact];
  const [, path = "", key = MODULE_NAME] = /^(.*?\w)#(.+)$/s.exec(target) ?? [target, target];
  if (!/[/\\.]/.test(path)) return [];
  const outline = await lookup.snapshot.outlines(await filesCalled(path, lookup));
  const inScope = outline.filter((object) => lookup.isInScope(object));
  const keyed = inScope.filter((object) => keyOf(object) === key);
  return keyed.length > 0 ? keyed : inScope.filter(({ name }) => name === key);
}

async function filesCalled(path: string, lookup: Lookup): Promise<FileRef[]> {
  const readings = readingsOf(path, await lookup.records(), lookup.surroundings.toAbsolute);
  const [exact] = await lookup.texts(readings);
  if (exact) return [exact];
  const namesakes = await lookup.snapshot.filesNamed([baseName(path)]);
  return namesakes.filter((file) => `/${fileId(file)}`.endsWith(`/${path}`)).slice(0, MOST_NAMESAKES);
}

/** A name may start with parts of its file's path, as an import writes it, and end with a callable's parameter types. */
async function byName(target: string, { snapshot, repos }: Lookup): Promise<GraphObject[]> {
  if (target.includes("/")) return [];
  const [, dotted = "", parameters = ""] = /^(.*?)(\([^()]*\))?$/s.exec(squeezed(target).replaceAll("::", ".")) ?? [];
  const parts = dotted.split(".");
  const endings = parts.slice(-8).map((_, index, last) => last.slice(index).join("."));
  const ids = await snapshot.named(endings, { limit: MOST_NAMESAKES, repos });
  const longest = endings.find((ending) => ids.get(ending)?.length) ?? "";
  const qualifiers = parts.slice(0, -longest.split(".").length);
  const objects = (await snapshot.objects(ids.get(longest) ?? [])).filter((object) => {
    const folders = fileId(object).split(/[/.]/);
    return (
      qualifiers.every((part) => folders.includes(part)) && (!object.id.endsWith(")") || object.id.endsWith(parameters))
    );
  });
  // A constructor that is named after its class is no rival to it.
  const types = new Set(objects.filter(isType).map(({ region }) => region));
  return objects
    .filter(({ kind, region }) => kind !== "constructor" || !types.has(region))
    .sort((a, b) => Number(isTest(a)) - Number(isTest(b)) || compareText(a.id, b.id));
}

async function notFound(target: string, lookup: Lookup): Promise<VitalError> {
  const repos = await lookup.records();
  const isId = /^[^./\\][^#]*\/.*#/s.test(target);
  if (isId && !repos.some(({ name }) => name === repoOf(target))) return unknownRepo(repoOf(target), repos);
  const namesakes = await byName(shortName(target.replace(/^.*#/s, "").replace(/[(~].*/s, "")), lookup);
  const remedy =
    namesakes.length > 0
      ? "These have its last name:"
      : 'Find it with "vital search", or run "vital index" if it is new.';
  return new VitalError("failure", `"${labelOf(target)}" is not in the index. ${remedy}`, {
    candidates: firstIds(namesakes),
  });
}
