// Chooses among the routes that fit a request's path.
import { bestBy, compareText, distinctBy, parseId } from "@vital/model";
import type { Asker } from "./destinations.ts";
import { type Endpoint, isSameProject, preferring } from "./endpoint.ts";
import { commonFolders } from "./nearest.ts";
import type { Entry } from "./route-tree.ts";
import { isOf, type Services } from "./services.ts";

const RANKS = { literal: "4", mixed: "3", parameter: "1", rest: "0" } as const;

/** A literal beats a parameter, from the left. */
const rankOf = ({ segments }: Entry): string =>
  `${segments.map((segment) => (segment.is === "parameter" && segment.isNumber ? "2" : RANKS[segment.is])).join("")}5`;

/** One endpoint for each handler that may be meant. */
export function narrow(fitting: readonly Entry[], asker: Asker, services: Services): Endpoint[] {
  if (fitting.length === 1) return fitting.map(({ endpoint }) => endpoint);
  const { request, place, hints, hasBase } = asker;
  let entries = fitting;
  const prefer = (test: (endpoint: Endpoint) => boolean): void => {
    entries = preferring(entries, ({ endpoint }) => test(endpoint));
  };
  const preferNamed = (name: string): void => {
    const suggested = entries.length > 1 ? services.suggestedBy(name) : [];
    prefer((endpoint) => suggested.some((service) => isOf(endpoint.place, service)));
  };
  if (place.isTest) prefer((endpoint) => commonFolders(endpoint.place, place) === place.path.split("/").length);
  if (place.isTest) prefer((endpoint) => endpoint.place.isTest);
  hints.forEach(preferNamed);
  const [best] = entries.map(rankOf).sort(compareText).slice(-1);
  entries = entries.filter((entry) => rankOf(entry) === best);
  entries = bestBy(entries, ({ prefix }) => -prefix.length);
  // A page asks the server that it came from. A server that has a base URL asks another.
  if (hasBase && !place.isTest) prefer((endpoint) => !isSameProject(endpoint.place, place));
  else prefer((endpoint) => isSameProject(endpoint.place, place));
  preferNamed(parseId(request.from).key.split(".")[0] ?? "");
  prefer((endpoint) => endpoint.place.repo === place.repo);
  prefer(({ version }) => version === undefined || version === request.version);
  prefer(({ method }) => method !== "");
  prefer(({ isImplied }) => !isImplied);
  if (place.isTest)
    entries = bestBy(entries, ({ endpoint }) => (endpoint.place.isTest ? commonFolders(endpoint.place, place) : 0));
  return distinctBy(
    entries.map(({ endpoint }) => endpoint),
    ({ handler }) => handler,
  );
}
