// Finds what a location, an id, a file's path or a name means.
import { familyOf } from "@vital/languages/profiles";
import { type GraphObject, NotFound, parseId, unknownRepo, VitalError } from "@vital/model";
import { labelOf, someOf } from "@vital/text";
import { skippedSourceIn } from "@vital/walks";
import { byHeading } from "../by-heading.ts";
import { type Finding, objectsOf, type Sighting } from "../finding.ts";
import { followIds } from "../lineage.ts";
import type { Lookup } from "../lookup.ts";
import { wholeOf } from "../objects-at.ts";
import { pathOfLocation } from "../place.ts";
import { groupedAsOne } from "./as-one.ts";
import { byName, MOST_NAMESAKES } from "./by-name.ts";
import { atLocation, byPath, CANDIDATES_LISTED } from "./by-path.ts";
import { skippedError } from "./skipped-file.ts";
import { readName } from "./written-name.ts";

/** It has at least one sighting. A name that several objects have gives one for each. */
export async function findTarget(written: string, lookup: Lookup): Promise<Finding> {
  const target = written.trim();
  const finding = { line: 1, text: labelOf(target) };
  const path = pathOfLocation(target);
  if (path !== undefined) return { ...finding, sightings: [await atLocation(path, target.slice(path.length), lookup)] };

  const sightingsOf = (objects: GraphObject[], reason: string): Sighting[] =>
    objects.map((object) => ({ portions: [wholeOf(object)], confidence: "exact", reason }));
  const today = target.includes("#") ? (await followIds([target], lookup)).get(target) : undefined;
  if (today && lookup.isInScope(today)) {
    if (today.id === target) return { ...finding, sightings: sightingsOf([today], "by its id") };
    const sighting: Sighting = { portions: [wholeOf(today)], confidence: "likely", reason: "moved or renamed" };
    return { ...finding, sightings: [sighting], note: `${target} is now ${today.id}` };
  }
  const inFiles = await byPath(target, lookup);
  if (inFiles.length > 0) return { ...finding, sightings: sightingsOf(inFiles, "by its path") };
  const inCode = await byName(target, lookup);
  const named = inCode.length > 0 ? inCode : await byHeading(target, lookup);
  if (named.length === 0) throw await notFound(target, lookup);
  return { ...finding, sightings: sightingsOf(named, "by its name") };
}

/** The objects of a target that must mean one place. A method's overloads count as one, as do a prototype and its definitions. */
export async function findOneTarget(
  target: string,
  lookup: Lookup,
): Promise<{ objects: GraphObject[]; notes: string[] }> {
  const { sightings, note } = await findTarget(target, lookup);
  const objects = objectsOf(sightings);
  const [only, ...rivals] = sightings.length === 1 ? [objects] : await groupedAsOne(objects, lookup.snapshot);
  if (only && rivals.length === 0) return { objects: only, notes: note ? [`${note}.`] : [] };
  const count = objects.length < MOST_NAMESAKES ? objects.length : `${objects.length} or more`;
  const remedy =
    objects.length > CANDIDATES_LISTED ? 'Give an id. "vital search" lists more than these:' : "Give one of these ids:";
  throw new VitalError("usage", `"${target}" fits ${count} objects. ${remedy}`, { candidates: firstIds(objects) });
}

const firstIds = (objects: GraphObject[]): string[] => objects.slice(0, CANDIDATES_LISTED).map(({ id }) => id);

async function notFound(target: string, lookup: Lookup): Promise<VitalError> {
  const repos = await lookup.records();
  const skipped = skippedError(target.replace(/#.*/s, ""), repos, lookup.surroundings.toAbsolute);
  if (skipped) return skipped;
  const isId = /^[^./\\][^#]*\/.*#/s.test(target);
  if (isId && !repos.some(({ name }) => name === parseId(target).repo)) return unknownRepo(parseId(target).repo, repos);
  const namesakes = await byName(
    readName(target.replace(/^.*#/s, "").replace(/(?:\(|~\d).*/s, "")).parts.at(-1) ?? "",
    lookup,
  );
  const remedy =
    namesakes.length > 0
      ? "These have its last name:"
      : 'Find it with "vital search", or run "vital index" if it is new.';
  const unread = repos.flatMap((repo) =>
    skippedSourceIn(repo).flatMap(({ path }) => (familyOf(path) ? `${repo.name}/${path}` : [])),
  );
  const doubt =
    unread.length > 0 && namesakes.length === 0 ? `It may be in a file that was skipped: ${someOf(unread)}. ` : "";
  return new NotFound(`"${labelOf(target)}" is not in the index. ${doubt}${remedy}`, {
    candidates: firstIds(namesakes),
  });
}
