// Matches gRPC calls with the methods that implement them.
import { type Address, distinctBy, groupBy, type Request } from "@vital/model";
import { type Endpoint, type Match, type Matcher, type Place, type Placed, unmatched } from "./endpoint.ts";
import { isVisible } from "./nearest.ts";

/** Each language's generator has its own case. */
const keyOf = ({ path, method }: Address): string =>
  `${path.slice(path.lastIndexOf(".") + 1)}/${method}`.toLowerCase().replaceAll("_", "");

export class RpcMatcher implements Matcher {
  readonly endpoints: Endpoint[];
  readonly #byKey: Map<string, Endpoint[]>;

  constructor(routes: readonly Placed<"route">[]) {
    this.endpoints = routes.map(({ is: _, ...route }) => ({ ...route, label: `${route.path}/${route.method}` }));
    this.#byKey = groupBy(this.endpoints, keyOf);
  }

  match(request: Request, place: Place): Match {
    const label = `${request.path}/${request.method}`;
    const visible = (this.#byKey.get(keyOf(request)) ?? []).filter((endpoint) => isVisible(endpoint.place, place));
    const endpoints = distinctBy(visible, ({ handler }) => handler);
    return endpoints.length > 0
      ? { outcome: "served", endpoints, isCertain: endpoints.length === 1, label }
      : unmatched("unserved", label);
  }
}
