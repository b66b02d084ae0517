import { type FileTraffic, getOrCreate, type Protocol, type RepoRecord, type Request } from "@vital/model";
import type { Endpoint, Match, Matcher, Place } from "./endpoint.ts";
import { HttpMatcher } from "./http.ts";
import { RpcMatcher } from "./rpc.ts";
import { Surroundings } from "./surroundings.ts";
import { TopicMatcher } from "./topics.ts";

/** All of a workspace's endpoints. It depends on the wiring alone, and not on the order in which that was stored. */
export class EndpointTable {
  readonly #matchers: Record<Protocol, Matcher>;

  /** The files must be in order of repo and path. */
  constructor(files: readonly FileTraffic<"wiring">[], records: readonly Pick<RepoRecord, "name" | "services">[]) {
    const around = new Surroundings(files, records);
    const routes = (protocol: Protocol): ReturnType<typeof around.all<"route">> =>
      around.all("route").filter((route) => route.protocol === protocol);
    const grpc = new RpcMatcher(routes("grpc"), around.all("rpc"));
    this.#matchers = {
      http: new HttpMatcher([...routes("http"), ...grpc.httpRoutes], around),
      grpc,
      topic: new TopicMatcher(routes("topic"), around),
    };
  }

  get endpoints(): Endpoint[] {
    return Object.values(this.#matchers).flatMap(({ endpoints }) => endpoints);
  }

  /** In the order of its requests. Those with one base go to one service, so the sure ones settle the others. */
  matchFile({ items, ...place }: FileTraffic<"requests">): Match[] {
    const matches = items.map((request) => this.match(request, place));
    if (matches.every(({ isCertain, endpoints }) => isCertain || endpoints.length < 2)) return matches;
    const keyOf = ({ protocol, path }: Request): string => `${protocol} ${/^(?:.*?\/\/)?[^/]*/.exec(path)}`;
    const serviceOf = ({ place: { repo, project } }: Endpoint): string => `${repo}/${project}`;
    const reached = new Map<string, Set<string>>();
    for (const [index, { isCertain, endpoints }] of matches.entries()) {
      const services = getOrCreate(reached, keyOf(items[index] as Request), () => new Set());
      for (const endpoint of isCertain ? endpoints : []) services.add(serviceOf(endpoint));
    }
    return matches.map((match, index) => {
      const request = items[index] as Request;
      const services = request.protocol === "topic" || match.isCertain ? undefined : reached.get(keyOf(request));
      const endpoints = match.endpoints.filter((endpoint) => services?.has(serviceOf(endpoint)));
      return endpoints.length > 0 ? { ...match, endpoints } : match;
    });
  }

  /** A wrapper's caller is left only the endpoints that the wrapper does not settle by itself. */
  match(request: Request, place: Place): Match {
    const matcher = this.#matchers[request.protocol];
    const match = matcher.match(request, place);
    if (!request.inner || match.endpoints.length === 0) return match;
    const own = request.inner.map((inner) => matcher.match({ ...request, ...inner }, place));
    const settled = new Set(
      own.flatMap(({ endpoints, isCertain }) => (isCertain || !match.isCertain ? endpoints : [])),
    );
    return { ...match, endpoints: match.endpoints.filter((endpoint) => !settled.has(endpoint)) };
  }
}
