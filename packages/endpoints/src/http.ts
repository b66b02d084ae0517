// Matches HTTP requests with routes.
import {
  bestBy,
  distinct,
  distinctBy,
  getOrCreate,
  groupBy,
  isOpen,
  joinPaths,
  type Request,
  underBase,
} from "@vital/model";
import {
  type Endpoint,
  isSameProject,
  type Match,
  type Matcher,
  type Place,
  type Placed,
  unmatched,
} from "./endpoint.ts";
import { Mounts } from "./mounts.ts";
import { type Asker, narrow } from "./narrow.ts";
import { commonFolders, isVisible, sharedWith } from "./nearest.ts";
import { formsOf, pathOf } from "./route-patterns.ts";
import { type Entry, RouteTree } from "./route-tree.ts";
import { isOf, type Service, wordsOf } from "./services.ts";
import { settingsIn } from "./settings.ts";
import type { Surroundings } from "./surroundings.ts";
import { isLiteral, isLocal, isPublic, parseUrl, type Url } from "./urls.ts";

/** More handlers than this say nothing. */
const MOST_GUESSES = 3;
const MOST_REPOS = 20;
const MOST_ALIKE = 500;
const LONGEST_PREFIX = 4;
const MOST_FORWARDS = 3;
/** What a base URL or a gateway is likely to add or strip. */
const USUAL_PREFIX = /^(api|apis|rest|v\d[\w.]*|v?\{.*\}|[\d.]+|backend|server|proxy|gateway|public|internal)$/i;

type Found = Pick<Match, "endpoints" | "isCertain">;

export class HttpMatcher implements Matcher {
  readonly endpoints: Endpoint[] = [];
  readonly #around: Surroundings;
  readonly #whole = new RouteTree();
  readonly #tails = new RouteTree();
  readonly #named: Map<string, Endpoint[]>;
  readonly #bases: Map<string, Placed<"base">[]>;
  readonly #forwards = new Map<string, Placed<"forward">[]>();
  readonly #servingRepos = new Set<string>();

  constructor(routes: readonly Placed<"route">[], around: Surroundings) {
    this.#around = around;
    const mounts = new Mounts(around.all("mount"));
    for (const route of routes)
      for (const prefix of mounts.prefixesOf(route.router, route.place)) this.#add(route, prefix);
    this.#named = groupBy(
      this.endpoints.filter(({ name }) => name),
      ({ name, place }) => `${place.repo} ${name}`,
    );
    this.#bases = groupBy(around.all("base"), ({ client, place }) =>
      client.startsWith("@") ? `${client} ${place.repo}` : client,
    );
    for (const forward of around.all("forward"))
      getOrCreate(this.#forwards, parseUrl(forward.prefix).segments.join("/").toLowerCase(), () => []).push(forward);
  }

  #add(
    { is: _, router: __, ...route }: Placed<"route">,
    prefix: { path: string; name: string; isLoose: boolean },
  ): void {
    const [written = ""] = this.#around.settings.fill(joinPaths(prefix.path, route.path), route.place);
    // An unknown prefix may be any number of segments.
    const known =
      prefix.path.startsWith("{") || /^\{\?|^\$?\{[^/]*(prefix|base|root|path|url)/i.test(written)
        ? written.replace(/^\{[^/]*\}/, "")
        : written;
    const forms = formsOf(known);
    const path = pathOf(forms[0] ?? []);
    const isLoose = prefix.isLoose || known !== written || undefined;
    const endpoint = {
      ...route,
      path,
      label: `${route.method || "ANY"} ${path}`,
      name: route.name && prefix.name + route.name,
      isLoose,
    };
    this.endpoints.push(endpoint);
    if (!route.place.isTest) this.#servingRepos.add(route.place.repo);
    for (const segments of forms) {
      this.#whole.add({ endpoint, segments, prefix: [] });
      for (let start = 1; start <= LONGEST_PREFIX && start < segments.length; start++)
        this.#tails.add({ endpoint, segments: segments.slice(start), prefix: segments.slice(0, start) });
    }
  }

  match(request: Request, place: Place): Match {
    const patterns = this.#withBases(request, place).flatMap(([pattern, where]) =>
      this.#around.settings
        .fill(pattern, where)
        .map((filled) => this.#matchUrl(filled, settingsIn(pattern), request, place)),
    );
    const order = ({ outcome, isCertain }: Match): number =>
      outcome === "served" ? 2 + Number(isCertain) : Number(outcome !== "outside");
    const best = bestBy(patterns, order);
    const endpoints = distinct(best.flatMap((match) => match.endpoints));
    return { ...(best[0] ?? unmatched("unknown", request.path)), endpoints };
  }

  /** Its URL under each base that is set for its client, with the place whose settings that base reads. */
  #withBases({ path, clients = [] }: Request, place: Place): [string, Place][] {
    const [, name, rest = ""] = /\{@([^{}]*)\}(.*)/s.exec(path) ?? [];
    if (name !== undefined) {
      const named = (this.#named.get(`${place.repo} ${name}`) ?? []).filter((endpoint) =>
        isVisible(endpoint.place, place),
      );
      const nearest = bestBy(named, (endpoint) => commonFolders(endpoint.place, place));
      return distinct(nearest.map((endpoint) => endpoint.path + rest)).map((url) => [url, place]);
    }
    for (const client of clients) {
      const bases = client.startsWith("@")
        ? sharedWith(place, this.#bases.get(`${client} ${place.repo}`))
        : (this.#bases.get(client) ?? []);
      const visible = distinctBy(
        bases.filter((base) => isVisible(base.place, place)),
        ({ url }) => url,
      ).slice(0, MOST_GUESSES);
      if (visible.length > 0) return visible.map((base) => [underBase(base.url, path), base.place]);
    }
    return [[path, place]];
  }

  #matchUrl(pattern: string, settings: string[], request: Request, place: Place, forwards = 0): Match {
    const url = parseUrl(pattern);
    const method = isOpen(request.method) ? "" : request.method;
    const label = `${method || "ANY"} ${pattern.replaceAll("{?", "{").replace(/[?#].*/s, "")}`;
    const only = this.#servicesMeant(url, settings, request, place);
    if (only === null) return unmatched("outside", label);
    const isRoot = url.segments.length === 0 && /(^|\}|\w)\/$/.test(pattern.replace(/(?<!\{)\?.*/s, ""));
    if (!url.segments.some(isLiteral) && !isRoot) return unmatched("unknown", label);
    const hints = [...(url.host && !isLocal(url.host) ? [url.host] : []), ...settings, ...url.bases];
    const asker = {
      request: { ...request, method },
      place,
      only,
      hints,
      hasBase: url.host !== undefined || url.bases.length > 0,
    };
    const forwarded = (isNear: boolean): Found | undefined =>
      forwards < MOST_FORWARDS ? this.#forwarded(url, asker, isNear, forwards) : undefined;
    const found =
      this.#exact(url, asker, true) ??
      forwarded(true) ??
      this.#exact(url, asker, false) ??
      forwarded(false) ??
      this.#withPrefix(url, asker) ??
      this.#stripped(url, asker);
    if (!found) return unmatched("unserved", label);
    return this.#settled(found, request, label);
  }

  /** With a method that cannot be told, a path that has several handlers is most often read. */
  #settled({ endpoints, isCertain }: Found, { method }: Request, label: string): Match {
    const hasMethods = new Set(endpoints.map((endpoint) => endpoint.method)).size > 1;
    const meant =
      hasMethods && isOpen(method)
        ? []
        : hasMethods && !method
          ? endpoints.filter((endpoint) => endpoint.method === "GET")
          : endpoints;
    if (meant.length === 0 || meant.length > MOST_GUESSES) return unmatched("ambiguous", label);
    return { outcome: "served", endpoints: meant, isCertain: isCertain && endpoints.length === 1, label };
  }

  /** Undefined for any, and null for none. */
  #servicesMeant(
    { host = "", port, bases, segments }: Url,
    settings: string[],
    request: Request,
    place: Place,
  ): readonly Service[] | null | undefined {
    const { services } = this.#around;
    const prefixes = segments
      .slice(0, LONGEST_PREFIX)
      .map((_, index) => `/${segments.slice(0, index + 1).join("/")}`)
      .reverse();
    const keys = [
      ...prefixes.map((prefix) => host + prefix),
      `${host}:${port}`,
      host,
      ...settings,
      ...bases,
      ...prefixes,
    ];
    const chosen = services.chosen(place.repo, keys);
    if (chosen !== undefined) return chosen && [chosen];
    if (request.isToOwnApp && this.#servingRepos.has(place.repo)) return [{ repo: place.repo, project: "" }];
    if (request.isToOwnApp || !host) return undefined;
    if (isLocal(host)) return undefined;
    const named = services.named(isPublic(host) || host.includes("{") ? host : (host.split(".")[0] ?? ""));
    if (isPublic(host)) return services.exactlyNamed(host) ?? null;
    return named.length > 0 && !host.includes("{") ? named : undefined;
  }

  #entries(tree: RouteTree, segments: readonly string[], { request, place, only, hints }: Asker): Entry[] {
    const repos = (byRepo: ReadonlyMap<string, Entry[]>): Iterable<string> =>
      only || byRepo.size > MOST_REPOS
        ? new Set(
            (only ?? [place, ...hints.flatMap((hint) => this.#around.services.suggestedBy(hint))]).map(
              ({ repo }) => repo,
            ),
          )
        : byRepo.keys();
    const fits = ({ endpoint, segments: own }: Entry): boolean =>
      (!request.method || !endpoint.method || request.method === endpoint.method) &&
      endpoint.handler !== request.from &&
      isVisible(endpoint.place, place) &&
      (!only || only.some((service) => isOf(endpoint.place, service))) &&
      own.every(
        (segment, index) => segment.is !== "parameter" || !segment.isNumber || /^-?\d+$|\{/.test(segments[index] ?? ""),
      ) &&
      // A route of parameters alone fits too much.
      (own.some(({ is }) => is === "literal") ||
        segments.length + own.length === 0 ||
        (request.isToOwnApp === true && own.every(({ is }) => is !== "rest")));
    return tree
      .find(segments)
      .flatMap((byRepo) => [...repos(byRepo)].map((repo) => byRepo.get(repo) ?? []))
      .flatMap((entries) => (entries.length > MOST_ALIKE ? [] : entries.filter(fits)));
  }

  #found(entries: Entry[], asker: Asker, isCertain: boolean): Found | undefined {
    return entries.length > 0 ? { endpoints: narrow(entries, asker, this.#around.services), isCertain } : undefined;
  }

  /** `isOwn` asks only the service that the request is surely sent to. */
  #exact({ segments, port, host }: Url, asker: Asker, isOwn: boolean): Found | undefined {
    const bare = segments.map((segment, index) =>
      index === segments.length - 1 ? segment.replace(/\.(json|xml|csv|html|js)$/, "") : segment,
    );
    const all = (bare.at(-1) === segments.at(-1) ? [segments] : [segments, bare]).flatMap((path) =>
      this.#entries(this.#whole, path, asker),
    );
    const atPort = port && isLocal(host ?? "") ? this.#around.services.named(`:${port}`) : [];
    const isNear = ({ endpoint, segments: own }: Entry): boolean =>
      own.at(-1)?.is !== "rest" &&
      (asker.only !== undefined || atPort.some((service) => isOf(endpoint.place, service)));
    // The root is every service's, so a base that is not known says too little.
    const isVague =
      segments.length === 0 && !asker.only && asker.hasBase && !asker.place.isTest && asker.request.isTentative;
    return isVague ? undefined : this.#found(isOwn ? all.filter(isNear) : all, asker, true);
  }

  /** Through a gateway: one that the request is sent to or that is in its own repo, or else any. */
  #forwarded({ segments }: Url, { request, place, only }: Asker, isNear: boolean, forwards: number): Found | undefined {
    if (this.#forwards.size === 0 || request.isToOwnApp || (only && !isNear)) return undefined;
    const applies = (forward: Placed<"forward">): boolean =>
      isVisible(forward.place, place) &&
      (only ? only.some((service) => isOf(forward.place, service)) : (forward.place.repo === place.repo) === isNear);
    for (let length = Math.min(segments.length, 2 * LONGEST_PREFIX); length >= Number(!isNear); length--) {
      const rules = this.#forwards.get(segments.slice(0, length).join("/").toLowerCase())?.filter(applies) ?? [];
      const served = rules
        .slice(0, MOST_REPOS)
        .flatMap(({ url, place: gateway }) =>
          this.#around.settings
            .fill(joinPaths(url, `/${segments.slice(length).join("/")}`), gateway)
            .map((pattern) =>
              this.#matchUrl(
                pattern,
                settingsIn(url),
                request,
                { ...place, repo: gateway.repo, project: gateway.project },
                forwards + (only ? 1 : MOST_FORWARDS - 1),
              ),
            ),
        )
        .filter(({ outcome }) => outcome === "served");
      const endpoints = distinct(served.flatMap((match) => match.endpoints));
      if (endpoints.length > 0)
        return { endpoints, isCertain: served.every(({ isCertain }) => isCertain) && endpoints.length === 1 };
    }
    return undefined;
  }

  /** A base URL may hold the start of the route. */
  #withPrefix({ segments, bases }: Url, asker: Asker): Found | undefined {
    const { request, place, hints } = asker;
    const words = new Set(
      [...hints, request.from.slice(request.from.lastIndexOf("/", request.from.indexOf("#")))].flatMap(wordsOf),
    );
    const isTelling = bases.length > 0 && segments.filter(isLiteral).length > 1;
    const isLikely = ({ endpoint, prefix, segments: own }: Entry): boolean =>
      own.at(-1)?.is !== "rest" &&
      own.some(({ is }) => is === "literal") &&
      !(
        asker.hasBase &&
        !place.isTest &&
        isSameProject(endpoint.place, place) &&
        bases.some((name) => /url|host|uri/i.test(name)) &&
        request.isTentative
      ) &&
      prefix.every(
        ({ text }) =>
          USUAL_PREFIX.test(text) ||
          isTelling ||
          this.#isNameOf(text, endpoint) ||
          (bases.length > 0 && wordsOf(text).every((word) => words.has(word))),
      );
    return this.#found(this.#entries(this.#tails, segments, asker).filter(isLikely), asker, bases.length > 0);
  }

  /** A gateway that the index lacks may strip the start of the path, and a mount that was not seen may add it. */
  #stripped({ segments }: Url, asker: Asker): Found | undefined {
    for (let start = 1; start < segments.length && start <= LONGEST_PREFIX; start++) {
      const prefix = segments.slice(0, start);
      const isLikely = ({ endpoint, segments: own }: Entry): boolean =>
        own.at(-1)?.is !== "rest" &&
        own.some(({ is }) => is === "literal") &&
        prefix.every(
          (text) =>
            USUAL_PREFIX.test(text) ||
            this.#isNameOf(text, endpoint) ||
            (endpoint.isLoose && wordsOf(text).every((word) => wordsOf(endpoint.place.path).includes(word))),
        );
      const entries = this.#entries(this.#whole, segments.slice(start), asker).filter(isLikely);
      const found = this.#found(entries, { ...asker, hints: [...asker.hints, ...prefix] }, false);
      if (found) return found;
    }
    return undefined;
  }

  #isNameOf(segment: string, { place }: Endpoint): boolean {
    return this.#around.services.named(segment).some((service) => isOf(place, service));
  }
}
