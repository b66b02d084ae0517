import { bestBy, distinct, fileId, type GraphObject, groupBy, isType } from "@vital/model";
import type { Candidate } from "./candidate.ts";
import type { Distances } from "./distance.ts";
import { matchesIn, type QueryWords } from "./line-order.ts";
import type { Nearness } from "./policies.ts";
import type { Selection } from "./selection.ts";
import type { Source } from "./source.ts";
import { type View, type ViewSettings, viewsOf } from "./views.ts";

/** A companion's worth beside its primary's, which decides how much more of it is shown if room is left. */
const RELEVANCE_SHARE = 0.25;
const FIRST_VIEW_TOKENS = 120;
const UNREACHED = Number.MAX_VALUE;

interface Neighbourhood {
  distances: Distances;
  nearness: Nearness;
}

interface Neighbour {
  object: GraphObject;
  source: Source;
  distance: number;
  isDependency: boolean;
  newTerms: string[];
}

/** Gives each region that has a primary at most one companion, best region first. Returns the companions' views. */
export function addCompanions(
  selection: Selection,
  neighbourhood: Neighbourhood,
  settings: ViewSettings,
  limit: number,
): View[][] {
  const uncovered = new Map(settings.queryWords);
  for (const { text } of selection.items) for (const term of matchesIn(text, uncovered)) uncovered.delete(term);
  // A brief view may later move into an outline, which would leave its companion without a primary.
  const primaries = selection.items
    .map(({ candidate }) => candidate)
    .filter((candidate) => selection.viewOf(candidate)?.isBrief === false)
    .sort((a, b) => b.relevance - a.relevance);

  const chosen: View[][] = [];
  for (const [primary] of groupBy(primaries, ({ object }) => object.region).values()) {
    if (!primary || limit - selection.tokens < 1) break;
    const best = bestNeighbour(primary, settings, selection, neighbourhood, uncovered);
    if (!best) continue;
    const views = viewsOf(toCandidate(best, primary, uncovered, neighbourhood.nearness), settings);
    const affordable = views.filter(({ estimate }, index) => index === 0 || estimate <= FIRST_VIEW_TOKENS);
    if (!affordable.reverse().some((view) => selection.offer(view, limit))) continue;
    chosen.push(views);
    for (const term of best.newTerms) uncovered.delete(term);
  }
  return chosen;
}

/** Of the region's objects that would add something, the nearest, and then the most novel. */
function bestNeighbour(
  primary: Candidate,
  { regions, seen }: ViewSettings,
  selection: Selection,
  { distances, nearness }: Neighbourhood,
  uncovered: QueryWords,
): Neighbour | undefined {
  // A region may span files. Only those with a retrieved object of it are loaded.
  const sources = distinct([primary, ...(regions.get(primary.object.region) ?? [])].map(({ source }) => source));
  const costs = distances.from(primary.object.id);
  const distanceTo = (object: GraphObject): number =>
    nearness === "graph" ? (costs.get(object.id) ?? UNREACHED) : linesBetween(primary.object, object);
  const isAvailable = (object: GraphObject): boolean =>
    object.region === primary.object.region &&
    object.kind !== "module" &&
    !seen.has(object.id) &&
    !selection.viewOf({ object });
  // A type's members compete for themselves, so only its header's words count.
  const wordsOf = (object: GraphObject, source: Source): string =>
    isType(object) ? source.line(object.line) : source.textOf(object);
  const open = sources.flatMap((source) =>
    source.outline.filter(isAvailable).map((object) => ({ object, source, distance: distanceTo(object) })),
  );
  // Nearest first, so that most of a huge file need not be read.
  open.sort((a, b) => a.distance - b.distance);
  for (const equallyNear of groupBy(open, ({ distance }) => distance).values()) {
    const useful = equallyNear.flatMap(({ object, source, distance }): Neighbour | [] => {
      const isDependency = distances.uses(primary.object.id, object.id);
      const newTerms = uncovered.size > 0 ? matchesIn(wordsOf(object, source), uncovered) : [];
      const isUseful = (isDependency || newTerms.length > 0) && !selection.showing({ object, source });
      return isUseful ? { object, source, distance, isDependency, newTerms } : [];
    });
    if (useful.length > 0) return bestBy(useful, ({ newTerms }) => newTerms.length)[0];
  }
  return undefined;
}

const linesBetween = (a: GraphObject, b: GraphObject): number =>
  fileId(a) === fileId(b) ? Math.max(0, a.start - b.end, b.start - a.end) : UNREACHED;

function toCandidate(neighbour: Neighbour, primary: Candidate, words: QueryWords, nearness: Nearness): Candidate {
  const { object, source, distance, isDependency, newTerms } = neighbour;
  const { name } = primary.object;
  const where =
    distance === UNREACHED ? "in the region of" : `at ${nearness} distance ${Number(distance.toFixed(1))} from`;
  const reasons = [`${where} ${name}`];
  if (isDependency) reasons.push(`${name} uses it`);
  if (newTerms.length > 0)
    reasons.push(`adds a match for ${distinct(newTerms.map((term) => words.get(term))).join(", ")}`);
  const relevance = primary.relevance * RELEVANCE_SHARE;
  return { object, source, role: "companion", relevance, required: false, reasons };
}
