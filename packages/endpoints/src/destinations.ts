// What a request's host, and the names in its base, say of the service that it is for.
import { isOpen, type Request } from "@vital/model";
import type { Place } from "./endpoint.ts";
import { type Service, type Services, wordsOf } from "./services.ts";
import { isLocal, isPublic, type Url } from "./urls.ts";

export interface Asker {
  /** Its method is empty if that is not known. */
  request: Request;
  place: Place;
  /** The only services that it may mean. */
  only: readonly Service[] | undefined;
  /** Whether `vital.config.json` says so. Any prefix may then be added or stripped on the way. */
  isChosen: boolean;
  /** Names that may say which service it means: its host or port, and the settings and variables in its base. */
  hints: readonly string[];
  /** Whether its URL starts with a host, or with something that stands for one. */
  hasBase: boolean;
}

export interface Sending {
  request: Request;
  place: Place;
  /** The names of the settings that were filled in. */
  settings: readonly string[];
  /** Whether the repo that it is in has routes. */
  hasOwnApp: boolean;
}

/** Words in the name of a setting that says where a front end's own back end is, and not whose API it is. */
const OWN_BACK_END =
  /^(vite|next|nuxt|public|react|expo|ng|backend|root|site|origin|domain|prod|production|dev|rest|gateway)$/;

/** Undefined if it is for a host outside the workspace. */
export function askerOf(
  url: Url,
  { request, place, settings, hasOwnApp }: Sending,
  services: Services,
): Asker | undefined {
  const { host = "", port, bases } = url;
  const chosen = services.chosen(place.repo, () => keysOf(url, settings));
  if (chosen === null) return undefined;
  const asker: Asker = {
    request: isOpen(request.method) ? { ...request, method: "" } : request,
    place,
    only: chosen && [chosen],
    isChosen: chosen !== undefined,
    hints: [...(host ? [isLocal(host) ? `:${port}` : host] : []), ...settings, ...bases],
    hasBase: url.host !== undefined || bases.length > 0,
  };
  if (chosen) return asker;
  // A test that learns its port as it runs has started its own application.
  if (place.isTest && hasOwnApp && isLocal(host) && port?.includes("{") && !/mock|stub|fake/i.test(port))
    return { ...asker, only: [{ repo: place.repo, folder: "" }] };
  if (request.isToOwnApp) return { ...asker, only: hasOwnApp ? [{ repo: place.repo, folder: "" }] : undefined };
  if (!host || isLocal(host)) return asker;
  if (!isPublic(host)) {
    const named = host.includes("{") ? [] : services.named(host.split(".")[0] ?? "");
    return named.length > 0 ? { ...asker, only: named } : asker;
  }
  // Such a setting's example often has the address at which the workspace is deployed.
  const [first] = settings;
  return first !== undefined && wordsOf(first).every((word) => OWN_BACK_END.test(word)) ? asker : undefined;
}

/** What `services` in the configuration may name it by, the most exact first. */
function keysOf({ host = "", port, bases, segments }: Url, settings: readonly string[]): string[] {
  const prefixes = segments
    .slice(0, 8)
    .map((_, index) => `/${segments.slice(0, index + 1).join("/")}`)
    .reverse();
  const hosts = host ? [`${host}:${port}`, host] : [];
  return [
    ...hosts.flatMap((each) => [...prefixes.map((prefix) => each + prefix), each]),
    ...settings,
    ...bases,
    ...prefixes,
  ];
}
