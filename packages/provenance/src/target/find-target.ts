// Finds what a location, an id, a file's path, a name or an endpoint means.
import { isSurelyHttp } from "@vital/endpoints";
import { familyOf } from "@vital/languages/profiles";
import { type GraphObject, NotFound, parseId, unknownRepo, VitalError } from "@vital/model";
import { labelOf, someOf } from "@vital/text";
import { skippedSourceIn } from "@vital/walks";
import { readLocation, withoutHeadingMarks } from "../location.ts";
import type { Lookup } from "../lookup.ts";
import { type LocatedPart, type Match, objectsOf } from "../match.ts";
import { currentObjects } from "../moved-ids.ts";
import { wholeOf } from "../objects-at.ts";
import { byEndpoint } from "./by-endpoint.ts";
import { byLink, linkIn } from "./by-link.ts";
import { byLocation } from "./by-location.ts";
import { byHeading, byName, byUnaccentedName, MOST_WITH_NAME } from "./by-name.ts";
import { byPath, CANDIDATES_LISTED, splitsOf } from "./by-path.ts";
import { inContracts } from "./contracts.ts";
import { groupOverloads } from "./overloads.ts";
import { skippedError } from "./skipped-file.ts";
import { readName } from "./written-name.ts";

/** It has at least one match. A name that several objects have gives one for each. */
export async function findTarget(written: string, lookup: Lookup): Promise<LocatedPart> {
  const target = withoutHeadingMarks(written);
  const part = { line: 1, text: labelOf(target) };
  // A test's id may end as a location does: "opens at 12:30".
  const isId = target.includes("#") && (await lookup.snapshot.objects([target])).length > 0;
  const link = isId ? undefined : await linkIn(target, lookup);
  if (link?.repos[0]) return { ...part, ...(await byLink(link, target, lookup)) };
  const isHttp = !isId && isSurelyHttp(target);
  const routes = isHttp ? await byEndpoint(target, lookup) : [];
  if (routes.length > 0) return { ...part, matches: routes };
  if (link) return { ...part, ...(await byLink(link, target, lookup)) };
  const location = isId || isHttp ? undefined : readLocation(target);
  if (location?.path === "") throw withoutFile(target);
  const located = location && (await byLocation(location, lookup));
  if (located) return { ...part, ...located };

  const matchesOf = (objects: GraphObject[], reason: string): Match[] =>
    objects.map((object) => ({ spans: [wholeOf(object)], confidence: "exact", reason }));
  const current = parseId(target).key ? (await currentObjects([target], lookup)).get(target) : undefined;
  if (current) {
    if (current.id === target) return { ...part, matches: matchesOf([current], "by its id") };
    const match: Match = { spans: [wholeOf(current)], confidence: "likely", reason: "moved or renamed" };
    return { ...part, matches: [match], note: `${target} is now ${current.id}` };
  }
  const inFiles = await byPath(target, lookup);
  if (inFiles.length > 0) return { ...part, matches: matchesOf(inFiles, "by its path") };
  const inCode = await byName(target, lookup);
  const handlers = inCode.length > 0 || isHttp ? [] : await byEndpoint(target, lookup);
  if (handlers.length > 0) return { ...part, matches: handlers };
  const named = inCode.length > 0 ? inCode : await byHeading(target, lookup);
  if (named.length > 0) return { ...part, matches: matchesOf(named, "by its name") };
  const alike = await byUnaccentedName(target, lookup);
  if (alike.length === 0) throw await notFound(target, lookup);
  return { ...part, matches: matchesOf(alike, "by its name, without accents") };
}

/** The objects of a target that must mean one place. A method's overloads count as one, as do a prototype and its definitions. */
export async function findOneTarget(
  target: string,
  lookup: Lookup,
): Promise<{ objects: GraphObject[]; notes: string[] }> {
  const { matches, note } = await findTarget(target, lookup);
  const objects = objectsOf(matches);
  const isOne = matches.length === 1 || matches.every(({ isSubscriber }) => isSubscriber);
  const [only, ...others] = isOne ? [objects] : await groupOverloads(objects, lookup.snapshot);
  if (only && others.length === 0) return { objects: only, notes: note ? [`${note}.`] : [] };
  const declared = await inContracts(objects, lookup);
  if (declared.length > 0) return { objects: declared, notes: [] };
  const count = objects.length < MOST_WITH_NAME ? objects.length : `${objects.length} or more`;
  const remedy =
    objects.length > CANDIDATES_LISTED ? 'Give an id. "vital search" lists more than these:' : "Give one of these ids:";
  throw new VitalError("usage", `"${target}" fits ${count} objects. ${remedy}`, { candidates: firstIds(objects) });
}

const withoutFile = (target: string): VitalError =>
  new VitalError("usage", `"${labelOf(target)}" names no file. Put its heading's path first, as in REPO/PATH:LINE.`);

const firstIds = (objects: GraphObject[]): string[] => objects.slice(0, CANDIDATES_LISTED).map(({ id }) => id);

async function notFound(target: string, lookup: Lookup): Promise<VitalError> {
  const repos = await lookup.records();
  const [skipped] = splitsOf(target).flatMap(({ path }) => skippedError(path, repos, lookup.host.toAbsolute) ?? []);
  if (skipped) return skipped;
  if (isSurelyHttp(target))
    return new NotFound(`No route in the index serves "${labelOf(target)}". "vital endpoints" lists them.`);
  const { repo, key } = parseId(target);
  if (key && /^[^.\\]/.test(repo) && !repos.some(({ name }) => name === repo)) return unknownRepo(repo, repos);
  const lastName = readName((key || target).replace(/(?:\(|~\d).*/s, "")).parts.at(-1);
  const similar = await byName(lastName ?? "", lookup);
  const remedy =
    similar.length > 0
      ? "These have its last name:"
      : lookup.host.revision
        ? "Check the name and the revision."
        : 'Find it with "vital search", or run "vital index" if it is new.';
  const unread = repos.flatMap((repo) =>
    skippedSourceIn(repo).flatMap(({ path }) => (familyOf(path) ? `${repo.name}/${path}` : [])),
  );
  const doubt =
    unread.length > 0 && similar.length === 0 ? `It may be in a file that was skipped: ${someOf(unread)}. ` : "";
  return new NotFound(`"${labelOf(target)}" is not in ${lookup.label}. ${doubt}${remedy}`, {
    candidates: firstIds(similar),
  });
}
