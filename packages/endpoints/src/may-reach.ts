// What a request without an edge could still mean, once its holes are filled.
import { getOrCreate, type Request } from "@vital/model";
import type { Endpoint, Match } from "./endpoint.ts";
import { isLiteral, parseUrl } from "./urls.ts";

/** A hole of such a name holds a value, and never a word of a route. */
const VALUE = /^\{[^{}]*(id|ids|key|slug|token|code|email|hash|number|symbol)\}$/i;
/** A hole of such a name may hold several segments. */
const PATH = /^\{[^{}]*(path|url|uri|endpoint|route|resource|suffix)\}$/i;

const segmentsOf = (path: string): string[] => path.toLowerCase().split("/").filter(Boolean);

const fits = (asked: string, served: string): boolean =>
  asked === served || !isLiteral(served) || (!isLiteral(asked) && !VALUE.test(asked));

function urlOf({ label }: Pick<Match, "label">): { method: string; segments: string[]; hasBase: boolean } {
  const method = label.slice(0, label.indexOf(" "));
  const { segments, bases } = parseUrl(label.slice(method.length + 1));
  return { method, segments: segments.map((segment) => segment.toLowerCase()), hasBase: bases.length > 0 };
}

export function mayReach(request: Request, match: Pick<Match, "label" | "outcome">, endpoint: Endpoint): boolean {
  if (request.protocol !== endpoint.protocol) return false;
  if (request.protocol === "topic") return !request.broker || !endpoint.broker || request.broker === endpoint.broker;
  if (request.protocol === "grpc") return match.label.toLowerCase().endsWith(`/${endpoint.method.toLowerCase()}`);
  const { method, segments, hasBase } = urlOf(match);
  if (method !== "ANY" && endpoint.method && method !== endpoint.method) return false;
  if (!segments.some(isLiteral) && match.outcome === "unknown") return true;
  const served = segmentsOf(endpoint.path);
  const spare = served.length - segments.length;
  const fitsAt = (start: number): boolean =>
    segments.every((segment, index) => fits(segment, served[start + index] ?? "")) &&
    segments.some((segment, index) => isLiteral(segment) && segment === served[start + index]);
  if (spare < 0) return false;
  if (spare === 0) return segments.length === 0 || fitsAt(0);
  if (!PATH.test(segments.at(-1) ?? "")) return hasBase && fitsAt(spare);
  return served.some((_, start) => start <= (hasBase ? spare : 0) && fitsAt(start));
}

/** Tells whether a request that matched no route has holes that one would fit. It tries only the routes with its rarest word. */
export function holeFitter(endpoints: readonly Endpoint[]): (request: Request, match: Match) => boolean {
  const byWord = new Map<string, Endpoint[]>();
  for (const endpoint of endpoints.filter(({ protocol, place }) => protocol === "http" && !place.isTest))
    for (const word of new Set(segmentsOf(endpoint.path))) getOrCreate(byWord, word, () => []).push(endpoint);
  const known = new Map<string, boolean>();
  return (request, match) =>
    request.protocol === "http" &&
    getOrCreate(known, match.label, () => {
      const { segments } = urlOf(match);
      if (segments.every((segment) => isLiteral(segment) || VALUE.test(segment))) return false;
      const [rarest = []] = segments
        .filter(isLiteral)
        .map((word) => byWord.get(word) ?? [])
        .sort((a, b) => a.length - b.length);
      return rarest.some((endpoint) => mayReach(request, match, endpoint));
    });
}
