// Matches gRPC calls with the methods that implement them.
import { type Address, distinctBy, folderOf, groupBy, objectId, plainName, type Request } from "@vital/model";
import { type Endpoint, type Match, type Matcher, type Place, type Placed, preferring, unmatched } from "./endpoint.ts";
import { isVisible } from "./nearest.ts";

type Named = Pick<Address, "path" | "method">;

/** More handlers than this serve something that every service has, such as a health check. */
const MOST_HANDLERS = 3;

const serviceOf = ({ path }: Named): string => path.slice(path.lastIndexOf(".") + 1);
const packageOf = ({ path }: Named): string => plainName(path.slice(0, path.lastIndexOf(".") + 1));
const labelOf = (rpc: Named): string => `${serviceOf(rpc)}/${rpc.method}`;

/** Each language's generator has its own case. */
const keyOf = (rpc: Named): string => `${plainName(serviceOf(rpc))}/${plainName(rpc.method)}`;

/** A side that does not know its package may be of any. */
const mayBeSame = (a: Named, b: Named): boolean => !packageOf(a) || !packageOf(b) || packageOf(a) === packageOf(b);

export class RpcMatcher implements Matcher {
  readonly endpoints: Endpoint[];
  /** Those that contracts give to implemented RPCs. */
  readonly httpRoutes: Placed<"route">[];
  readonly #byKey: Map<string, Endpoint[]>;

  constructor(routes: readonly Placed<"route">[], declared: readonly Placed<"rpc">[]) {
    // A method that is both registered and declared as a handler is listed once, with its package if either has that.
    const served = distinctBy(
      [...routes.filter(packageOf), ...routes],
      (route) => `${keyOf(route)} ${route.handler}`,
    ).map(({ is: _, ...route }): Endpoint => ({ ...route, label: labelOf(route) }));
    this.#byKey = groupBy(served, keyOf);
    const rpcs = declared.filter(({ place }) => !place.isTest);
    const implementations = (rpc: Named): Endpoint[] => this.#serving(rpc).filter(({ place }) => !place.isTest);
    const unimplemented = rpcs.filter((rpc) => implementations(rpc).length === 0);
    this.endpoints = [...served, ...distinctBy(unimplemented, (rpc) => `${rpc.path}/${rpc.method}`).map(toEndpoint)];
    const httpRoutes = rpcs.flatMap((rpc) =>
      implementations(rpc).flatMap(({ handler, place }) =>
        rpc.routes.map((route): Placed<"route"> => ({ is: "route", protocol: "http", ...route, handler, place })),
      ),
    );
    this.httpRoutes = distinctBy(httpRoutes, ({ method, path, handler }) => `${method} ${path} ${handler}`);
  }

  match(request: Request, place: Place): Match {
    const label = labelOf(request);
    // A handler that makes its own RPC passes it on to another.
    let endpoints: readonly Endpoint[] = this.#serving(request).filter(
      (endpoint) => isVisible(endpoint.place, place) && endpoint.handler !== request.from,
    );
    endpoints = preferring(endpoints, (endpoint) => packageOf(endpoint) === packageOf(request));
    if (place.isTest) endpoints = preferring(endpoints, (endpoint) => endpoint.place.path === place.path);
    if (place.isTest) endpoints = preferring(endpoints, (endpoint) => endpoint.place.repo === place.repo);
    if (place.isTest) endpoints = preferring(endpoints, (endpoint) => endpoint.place.project === place.project);
    const isCertain = endpoints.length === 1;
    const isBeside = ({ place: { repo, path } }: Endpoint): boolean =>
      repo === place.repo && folderOf(path) === folderOf(place.path);
    if (endpoints.length > MOST_HANDLERS) endpoints = preferring(endpoints, isBeside);
    if (endpoints.length > MOST_HANDLERS) return unmatched("ambiguous", label);
    return endpoints.length > 0
      ? { outcome: "served", endpoints: [...endpoints], isCertain, label }
      : unmatched("unserved", label);
  }

  #serving(rpc: Named): Endpoint[] {
    return (this.#byKey.get(keyOf(rpc)) ?? []).filter((endpoint) => mayBeSame(endpoint, rpc));
  }
}

function toEndpoint(rpc: Placed<"rpc">): Endpoint {
  const { path, method, place, line, key } = rpc;
  const handler = objectId(place, key);
  return { protocol: "grpc", path, method, label: labelOf(rpc), handler, place, line, isUnimplemented: true };
}
