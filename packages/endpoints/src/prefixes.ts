// A request and its route may differ by a prefix that the index does not show. Only likely prefixes are allowed.
import { baseName, parseId } from "@vital/model";
import type { Asker } from "./destinations.ts";
import { type Endpoint, isSameProject } from "./endpoint.ts";
import { LONGEST_PREFIX, type RouteIndex, TENANT } from "./route-index.ts";
import type { Entry } from "./route-tree.ts";
import { isOf, type Services, wordsOf } from "./services.ts";
import { isLiteral, isLocal, type Url } from "./urls.ts";

const USUAL_PREFIX =
  /^(api|apis|rest|v\d[\w.]*|v\{.*\}|\{.*(version|tenant|locale|lang).*\}|[\d.]+|backend|server|proxy|gateway|public|internal)$/i;

const literalsOf = ({ segments, endpoint }: Entry): number =>
  segments.at(-1)?.is === "rest" || endpoint.isPage ? 0 : segments.filter(({ is }) => is === "literal").length;

const isUsual = (segment: string, { place }: Endpoint, services: Services): boolean =>
  USUAL_PREFIX.test(segment) || TENANT.test(segment) || services.named(segment).some((service) => isOf(place, service));

const isAmong = (segment: string, words: readonly string[]): boolean =>
  wordsOf(segment).every((word) => words.includes(word));

/** The routes whose start its base URL may hold. */
export function withPrefix(
  { segments, bases, host = "" }: Url,
  asker: Asker,
  routes: RouteIndex,
  services: Services,
): Entry[] {
  const { request, place, hints, isChosen } = asker;
  const { path, key } = parseId(request.from);
  const isUnknown = bases.length > 0;
  const words = isUnknown ? [...hints, baseName(path), key].flatMap(wordsOf) : [];
  const isTelling = isChosen || (isUnknown && segments.filter(isLiteral).length > 1);
  const isToStranger = !asker.only && /^[\w-]+$/.test(host) && !isLocal(host);
  // A server that has a base URL of its own choosing asks someone else.
  const isForOthers =
    !place.isTest &&
    (isToStranger || bases.some((name) => !wordsOf(name).every((word) => /^(public|next|vite|root)$/.test(word))));
  return routes.find("tail", segments, asker).filter((entry) => {
    const { endpoint, prefix } = entry;
    const isLikely = ({ is, text }: Entry["prefix"][number]): boolean =>
      isTelling || isUsual(text, endpoint, services) || (isUnknown && is === "literal" && isAmong(text, words));
    return literalsOf(entry) > 0 && !(isForOthers && isSameProject(endpoint.place, place)) && prefix.every(isLikely);
  });
}

/** The routes that fit once a gateway has stripped its start, or a mount that was not seen has added that. */
export function withoutPrefix(
  { segments }: Url,
  asker: Asker,
  routes: RouteIndex,
  services: Services,
): [Entry[], string[]] {
  for (let start = 1; start < segments.length && start <= LONGEST_PREFIX; start++) {
    const prefix = segments.slice(0, start);
    const entries = routes.find("whole", segments.slice(start), asker).filter((entry) => {
      const { endpoint } = entry;
      const isMount = (text: string): boolean =>
        literalsOf(entry) > 1 || (isLiteral(text) && isAmong(text, wordsOf(endpoint.place.path)));
      const isLikely = (text: string): boolean =>
        asker.isChosen || isUsual(text, endpoint, services) || (endpoint.isLoose === true && isMount(text));
      return literalsOf(entry) > 0 && prefix.every(isLikely);
    });
    if (entries.length > 0) return [entries, prefix];
  }
  return [[], []];
}
