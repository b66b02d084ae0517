// A route's declaration may name more than its handler: middleware, a guard, or a constant for its path. Whoever
// requests that route depends on those too, though the handler has no edge to them.
import type { Endpoint, TrafficReader } from "@vital/endpoints";
import { distinct, fileId, groupBy, NO_LIMIT, parseId, type Snapshot } from "@vital/model";
import { CALL_KINDS, type Link } from "./links.ts";

/** The most lines from the start of a declaration to its handler. */
const LONGEST_DECLARATION = 15;

type Registered = Endpoint & { line: number };

const isRegistered = (endpoint: Endpoint): endpoint is Registered => endpoint.line !== undefined;

const fileOf = (id: string): string => fileId(parseId(id));

/** Leads from each object that is used in a route's declaration to those that request the route. */
export async function throughDeclarations(uses: Link[], traffic: TrafficReader, snapshot: Snapshot): Promise<Link[]> {
  const byFile = groupBy(
    uses.filter(({ edge }) => edge.lines && edge.kind !== "requests"),
    ({ far }) => fileOf(far),
  );
  const usesNear = ({ place, line, handler }: Registered, last = line + LONGEST_DECLARATION): Link[] =>
    (byFile.get(fileId(place)) ?? []).filter(
      ({ near, far, edge }) =>
        near !== handler && far !== handler && edge.lines?.some((own) => line <= own && own <= last),
    );
  const declared = (await traffic.declaredIn(new Set(byFile.keys()))).filter(isRegistered);
  const routes = declared.filter((route) => usesNear(route).length > 0);
  if (routes.length === 0) return [];
  const ids = distinct(routes.map(({ handler }) => handler));
  const edges = await snapshot.neighbours(ids, {
    direction: "in",
    kinds: [...CALL_KINDS, "references"],
    limit: NO_LIMIT,
  });
  const arriving = groupBy(edges, ({ to }) => to);
  const handlers = new Map((await snapshot.objects(ids)).map((object) => [object.id, object]));
  return routes.flatMap((route) => {
    const { place, line, label } = route;
    const [own = [], handler] = [arriving.get(route.handler), handlers.get(route.handler)];
    const namedAt = own.flatMap(({ from, kind, lines = [] }) =>
      kind !== "requests" && fileOf(from) === fileId(place) ? lines : [],
    );
    const isInline = handler && fileId(handler) === fileId(place) && handler.name.includes(" ");
    const ends = [...namedAt, ...(isInline ? [handler.line] : [])].filter(
      (end) => end >= line && end <= line + LONGEST_DECLARATION,
    );
    const address = label.replace(/^ANY /, " ");
    const requests = own.filter(({ endpoint }) => endpoint?.split(", ").some((name) => name.endsWith(address)));
    return usesNear(route, ends.length > 0 ? Math.min(...ends) : line).flatMap(({ near }) =>
      requests.map((edge): Link => ({ near, far: edge.from, edge, via: route.handler })),
    );
  });
}
