// HTTP routes with their whole paths, arranged for look-ups.
import { bestBy, distinct, distinctBy, groupBy, joinPaths } from "@vital/model";
import type { Asker } from "./destinations.ts";
import type { Endpoint, Place, Placed } from "./endpoint.ts";
import { Mounts, type Prefix } from "./mounts.ts";
import { commonFolders, isVisible, sharedWith } from "./nearest.ts";
import { formsOf, pathOf } from "./route-patterns.ts";
import { type Entry, RouteTree } from "./route-tree.ts";
import { isOf } from "./services.ts";
import type { Surroundings } from "./surroundings.ts";

/** In segments: how much of a path a base URL may hold, or a gateway strip. */
export const LONGEST_PREFIX = 4;
/** A path that more repos than this serve, such as a health check's, is looked for only where the request points. */
const MOST_REPOS = 20;
const API_PREFIX = /^(api|rest|v\d+)$/i;
/** A client's interceptor often puts this between its base and the path that each call gives. */
export const TENANT = /^\{(tenant|org|organi[sz]ation|locale|lang|language)[_-]?(id|slug|name|code)?\}$/i;
const MOST_ALIKE = 500;
/** A hole at the start of a route that stands for a prefix, and is no parameter. */
const UNKNOWN_PREFIX = new RegExp(
  [
    // A caller's, a constant's or a setting's
    /^\/?\{(?:\?[^/]*|[A-Z_\d]*|[\w-]+\.[\w.-]+)\}(?=\/|$)/,
    /^\/?\{[^/]*(?:[Pp]refix|[Bb]ase|[Rr]oot|Path|Url|[a-z]_(?:path|url))[^/]*\}(?=\/|$)/,
    // One that holds the slash
    /^\/?\{\??\w*(?:[Pp]refix|[Bb]ase|[Rr]oot|Path|Url)\}(?=[a-z])/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

export class RouteIndex {
  readonly endpoints: Endpoint[] = [];
  readonly #around: Surroundings;
  readonly #whole = new RouteTree();
  readonly #entries: Entry[] = [];
  #tails: RouteTree | undefined;
  readonly #named: Map<string, Endpoint[]>;
  readonly #servingRepos = new Set<string>();

  constructor(routes: readonly Placed<"route">[], around: Surroundings) {
    this.#around = around;
    const mounts = new Mounts(around.all("mount"), around.services);
    const sure = new Set(routes.flatMap(({ isTentative, handler }) => (isTentative ? [] : handler)));
    const counted = routes.filter(({ isTentative, handler }) => !isTentative || !sure.has(handler));
    for (const route of withOperations(counted, around.all("operation"))) {
      const [context] = mounts.prefixesOf("@app", route.place);
      for (const prefix of mounts.prefixesOf(route.router, route.place)) this.#add(route, prefix, context?.path ?? "");
    }
    const named = this.endpoints.filter(({ name }) => name);
    this.#named = new Map([
      ...groupBy(named, ({ name, place }) => `${place.repo} ${name}`),
      ...groupBy(named, ({ name }) => ` ${name}`),
    ]);
  }

  serves(repo: string): boolean {
    return this.#servingRepos.has(repo);
  }

  /** The paths of the nearest routes that have this name. */
  pathsNamed(name: string, user: Place): string[] {
    // A front end that has no routes asks for its back end's.
    const key = this.serves(user.repo) || user.isTest ? `${user.repo} ${name}` : ` ${name}`;
    const named = (this.#named.get(key) ?? []).filter(({ place }) => isVisible(place, user));
    const nearest = bestBy(named, ({ place }) => (place.isTest ? commonFolders(place, user) : 0));
    return distinct(nearest.map(({ path }) => path));
  }

  /** The routes that fit a path: wholly, or else without their first segments. */
  find(part: "whole" | "tail", segments: readonly string[], asker: Asker): Entry[] {
    const { place, only, hints } = asker;
    const pointedAt = (): string[] =>
      distinct(
        (only ?? [place, ...hints.flatMap((hint) => this.#around.services.suggestedBy(hint))]).map(({ repo }) => repo),
      );
    return (part === "whole" ? this.#whole : this.#tailTree())
      .find(segments)
      .flatMap((byRepo) =>
        only || byRepo.size > MOST_REPOS ? pointedAt().map((repo) => byRepo.get(repo) ?? []) : [...byRepo.values()],
      )
      .flatMap((entries) =>
        entries.length > MOST_ALIKE ? [] : entries.filter((entry) => fits(entry, segments, asker)),
      );
  }

  #add({ is: _, router: __, ...route }: Placed<"route">, prefix: Prefix, context: string): void {
    const [written = ""] = this.#around.settings.fill(joinPaths(prefix.path, route.path), route.place);
    const known = written.replace(UNKNOWN_PREFIX, "");
    const forms = formsOf(known);
    const path = pathOf(forms[0] ?? []);
    const [label, name] = [`${route.method || "ANY"} ${path}`, route.name && prefix.name + route.name];
    const endpoint = { ...route, path, label, name, isLoose: prefix.isLoose || known !== written || undefined };
    this.endpoints.push(endpoint);
    if (!route.place.isTest) this.#servingRepos.add(route.place.repo);
    for (const segments of forms) {
      const entry = { endpoint, segments, prefix: [] };
      this.#entries.push(entry);
      this.#whole.add(entry);
      if (context && prefix.path.startsWith(context)) {
        const [filled = ""] = this.#around.settings.fill(context, route.place);
        const start = filled.replace(UNKNOWN_PREFIX, "").split("/").filter(Boolean).length;
        if (start > 0) this.#whole.add({ ...entry, segments: segments.slice(start), isWithoutContext: true });
      }
    }
  }

  /** It is several times as large, and most requests fit a whole route. */
  #tailTree(): RouteTree {
    if (this.#tails) return this.#tails;
    this.#tails = new RouteTree();
    for (const { endpoint, segments } of this.#entries) {
      const at = segments.findIndex(({ text }) => !API_PREFIX.test(text));
      const tenant = segments[at];
      if (at > 0 && tenant && TENANT.test(tenant.text))
        this.#tails.add({ endpoint, segments: segments.toSpliced(at, 1), prefix: [tenant] });
      for (let start = 1; start <= LONGEST_PREFIX && start < segments.length; start++)
        this.#tails.add({ endpoint, segments: segments.slice(start), prefix: segments.slice(0, start) });
    }
    return this.#tails;
  }
}

/** A generator changes the case of an operation's name. */
function withOperations(routes: Placed<"route">[], operations: readonly Placed<"operation">[]): Placed<"route">[] {
  const keyOf = (name: string, { repo }: Place): string => `${repo} ${name.toLowerCase().replace(/[\W_]/g, "")}`;
  const byName = groupBy(operations, ({ name, place }) => keyOf(name, place));
  return routes.flatMap((route) => {
    if (route.operation === undefined) return route;
    const found = sharedWith(route.place, byName.get(keyOf(route.operation, route.place)));
    return distinctBy(found, ({ method, path }) => method + path).map(({ method, path, route: stated }) => ({
      ...route,
      ...stated,
      method,
      path: joinPaths(route.path, path),
    }));
  });
}

function fits(
  { endpoint, segments: own, isWithoutContext }: Entry,
  segments: readonly string[],
  { request, place, only }: Asker,
): boolean {
  const isNumber = (index: number): boolean => /^-?\d+$|\{/.test(segments[index] ?? "");
  // A route of parameters alone fits too much, unless it is sure to be this application's.
  const isTelling =
    own.some(({ is }) => is === "literal") ||
    segments.length + own.length === 0 ||
    (only !== undefined &&
      ((endpoint.method !== "" && endpoint.method !== "GET") || own.every(({ is }) => is !== "rest")));
  return (
    isTelling &&
    (!isWithoutContext || request.isToOwnApp === true) &&
    (!request.method || !endpoint.method || request.method === endpoint.method) &&
    endpoint.handler !== request.from &&
    isVisible(endpoint.place, place) &&
    (!only || only.some((service) => isOf(endpoint.place, service))) &&
    own.every((segment, index) => segment.is !== "parameter" || !segment.isNumber || isNumber(index))
  );
}
