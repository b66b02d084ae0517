// Matches what is published with every subscription to it.
import {
  distinct,
  distinctBy,
  fileId,
  getOrCreate,
  groupBy,
  isOpen,
  parseId,
  type Request,
  withoutHoles,
} from "@vital/model";
import { type Endpoint, type Match, type Matcher, type Place, type Placed, preferring, unmatched } from "./endpoint.ts";
import { isVisible } from "./nearest.ts";
import type { Surroundings } from "./surroundings.ts";
import { TopicTree } from "./topic-tree.ts";

/** More names than this say nothing. */
const MOST_GUESSES = 3;
/** Beyond this, each publisher would cost as much as all subscribers. */
const MOST_ALIKE = 200;
/** A job is for its own application's workers, if that has any. */
const JOB_QUEUES: ReadonlySet<string | undefined> = new Set(["bull", "celery", "sidekiq"]);
const ONLY_SETTING = /^\$\{([^:{}]+)(?::.*)?\}$/;

/** The subscriptions of one broker to one name, by the job that each is for. */
interface Subscribers {
  name: string;
  broker: string | undefined;
  byJob: Map<string, Endpoint[]>;
}

interface Binding {
  key: string;
  queues: Subscribers[];
  place: Place;
}

interface Found {
  groups: readonly Subscribers[];
  isCertain: boolean;
}

const isKnown = (name: string): boolean => /[\p{L}\p{N}]/u.test(withoutHoles(name));

const shapeOf = (name: string): string => name.replace(/\{[^{}]*\}/g, "{}");

const settingOf = (pattern: string): string | undefined =>
  ONLY_SETTING.exec(pattern)?.[1]
    ?.toLowerCase()
    .replace(/[^a-z0-9]/g, "");

const labelOf = (topic: string, job: string): string => (job ? `${topic}/${job.replaceAll("{?", "{")}` : topic);

const firstFound = (...searches: (() => Found)[]): Found =>
  searches.reduce<Found>((found, search) => (found.groups.length > 0 ? found : search()), guessed([]));

const guessed = (groups: readonly Subscribers[]): Found => ({
  groups: new Set(groups.map(({ name }) => name)).size > MOST_GUESSES ? [] : groups,
  isCertain: false,
});

const fewOf = <T>(lists: readonly (readonly T[])[]): T[] => lists.filter(({ length }) => length <= MOST_ALIKE).flat();

/** A message that a mediator hands to a handler in its own process. Its topic is the id of its type. */
export const isInProcess = ({ broker }: Pick<Request, "broker">): boolean => broker === "mediator";

export class TopicMatcher implements Matcher {
  readonly endpoints: Endpoint[] = [];
  readonly #around: Surroundings;
  readonly #named = new TopicTree<Subscribers>();
  /** By the setting that holds the name, and by the file for a name that is not known. */
  readonly #indirect = new Map<string, Subscribers[]>();
  /** By exchange. Those of any exchange are under the empty name, and those of an unknown one under `{}`. */
  readonly #bindings = new Map<string, { all: Binding[]; byKey: TopicTree<Binding> }>();
  readonly #byHandler: Map<string, Endpoint[]>;
  readonly #mediated: Map<string, Endpoint[]>;

  constructor(routes: readonly Placed<"route">[], around: Surroundings) {
    this.#around = around;
    const groups = new Map<string, Subscribers>();
    for (const route of routes) if (!isInProcess(route)) this.#subscribe(route, groups);
    for (const binding of around.all("binding")) this.#bind(binding);
    this.#byHandler = groupBy(this.endpoints, ({ handler }) => handler);
    this.#mediated = groupBy(
      routes.filter(isInProcess).map(({ is: _, ...route }) => ({ ...route, label: parseId(route.path).key })),
      ({ path }) => path,
    );
  }

  match(request: Request, place: Place): Match {
    const { path, method, handler, broker } = request;
    if (isInProcess(request))
      return settled(fewOf([this.#mediated.get(path) ?? []]), true, parseId(path).key, request, place);
    const [names, exchanges] = [this.#names(path, place), this.#names(request.exchange ?? "", place).filter(Boolean)];
    const label = labelOf(names[0] || (exchanges[0] ?? ""), method);
    if (handler) return settled(fewOf([this.#byHandler.get(handler) ?? []]), true, label, request, place);
    const { groups, isCertain } =
      exchanges.length > 0 ? this.#routed(exchanges, names, place) : this.#direct(path, names, broker);
    const lists = groups.map(({ byJob }) => handlersOf(method, byJob));
    const isSure = isCertain && !(method.includes("{") && groups.some(({ byJob }) => byJob.size > 1));
    if (lists.some((list) => !list)) return unmatched("ambiguous", label);
    const match = settled(distinct(lists.flatMap((list) => list ?? [])), isSure, label, request, place);
    return match.outcome === "served" || [...names, ...exchanges].some(isKnown) ? match : unmatched("unknown", label);
  }

  #names(pattern: string, place: Place): string[] {
    const filled = this.#around.settings.fill(pattern, place);
    return filled.flatMap((names) => names.replaceAll("{?", "{").split(/\s*,\s*/));
  }

  #subscribe({ is: _, ...route }: Placed<"route">, groups: Map<string, Subscribers>): void {
    const { broker, method, place } = route;
    const setting = settingOf(route.path);
    for (const name of this.#names(route.path, place)) {
      const endpoint = { ...route, path: name, label: labelOf(name, method) };
      this.endpoints.push(endpoint);
      const keys = [isKnown(name) ? "" : `${fileId(place)} ${name}`, ...(setting ? [setting] : [])];
      for (const key of keys) {
        const { byJob } = getOrCreate(groups, [key, broker, name].join("\0"), () => {
          const group = { name, broker, byJob: new Map() };
          if (key) getOrCreate(this.#indirect, key, () => []).push(group);
          else this.#named.add(name, broker, group);
          return group;
        });
        getOrCreate(byJob, isKnown(method) ? method : "", () => []).push(endpoint);
      }
    }
  }

  /** A queue whose name is not known, such as one that the broker makes up, is consumed where it is bound. */
  #bind({ exchange, key, queue, place }: Placed<"binding">): void {
    const names = this.#names(queue, place);
    const beside = names.flatMap((name) => this.#indirect.get(`${fileId(place)} ${name}`) ?? []);
    const queues = beside.length > 0 ? beside : [...this.#direct(queue, names, undefined, false).groups];
    const exchanges = this.#names(exchange, place).flatMap((name) => (isKnown(name) ? name : [name, "{}"]));
    for (const name of distinct([...exchanges, ""])) {
      const bound = getOrCreate(this.#bindings, name, () => ({ all: [], byKey: new TopicTree<Binding>() }));
      for (const own of this.#names(key, place)) {
        const binding = { key: own, queues, place };
        bound.all.push(binding);
        bound.byKey.add(own || "#", "amqp", binding);
      }
    }
  }

  /** Two sides that read one setting agree, unless both have values for it. */
  #direct(written: string, names: string[], broker: string | undefined, mayGuess = true): Found {
    const isCarried = (group: Subscribers): boolean => !broker || !group.broker || group.broker === broker;
    const known = names.filter(isKnown);
    const fitting = (isGuess: boolean): Subscribers[] =>
      known.flatMap((name) => fewOf(this.#named.find(name, isGuess))).filter(isCarried);
    const isSure = ({ name }: Subscribers): boolean =>
      !name.includes("{") || known.some((own) => shapeOf(own) === shapeOf(name));
    const sameSetting = (): Subscribers[] =>
      fewOf([this.#indirect.get(settingOf(written) ?? "") ?? []]).filter(
        (group) => isCarried(group) && (known.length === 0 || !isKnown(group.name)),
      );
    return firstFound(
      () => ({ groups: fitting(false).filter(isSure), isCertain: true }),
      () => guessed(sameSetting()),
      () => guessed(mayGuess ? fitting(true) : []),
    );
  }

  /** Through an exchange. If that or its bindings are not known, the key alone may say where it goes. */
  #routed(exchanges: string[], keys: string[], place: Place): Found {
    const queuesOf = (lists: (readonly Binding[])[], test = (_: Binding): boolean => true): Subscribers[] =>
      fewOf(lists).flatMap((binding) => (isVisible(binding.place, place) && test(binding) ? binding.queues : []));
    const fitting = (names: string[], isGuess: boolean): (readonly Binding[])[] =>
      names.flatMap((name) => keys.flatMap((key) => this.#bindings.get(name)?.byKey.find(key, isGuess) ?? []));
    const isTelling = ({ key }: Binding): boolean => isKnown(key);
    const isSure = ({ key }: Binding): boolean =>
      !key.includes("{") || keys.some((own) => isKnown(own) && shapeOf(own) === shapeOf(key));
    const [isNamed, hasKey] = [exchanges.some(isKnown), keys.some(isKnown)];
    const own = exchanges.flatMap((name) => this.#bindings.get(name) ?? []);
    return firstFound(
      () => ({ groups: queuesOf(fitting(exchanges, false), isSure), isCertain: isNamed }),
      () => guessed(hasKey ? queuesOf(fitting(exchanges, true)) : isNamed ? queuesOf(own.map(({ all }) => all)) : []),
      () => guessed(hasKey ? queuesOf(fitting([isNamed ? "{}" : ""], false), isTelling) : []),
      () => guessed(isNamed && own.length > 0 ? [] : this.#direct("", keys, "amqp", false).groups),
    );
  }
}

/** A handler of that job, or else of any. Undefined if there are too many. */
function handlersOf(job: string, byJob: ReadonlyMap<string, Endpoint[]>): Endpoint[] | undefined {
  // A job that a caller names is that caller's.
  if (isOpen(job)) return byJob.get("");
  const isAny = job.includes("{") || (job === "" && !byJob.has(""));
  if (isAny && byJob.size > MOST_GUESSES) return byJob.get("");
  const found = isAny ? [...byJob.values()].flat() : (byJob.get(job) ?? byJob.get("") ?? []);
  return found.length > MOST_ALIKE ? undefined : found;
}

function settled(found: Endpoint[], isCertain: boolean, label: string, { from, broker }: Request, place: Place): Match {
  const visible = found.filter((endpoint) => endpoint.handler !== from && isVisible(endpoint.place, place));
  const near = JOB_QUEUES.has(broker) ? preferring(visible, (endpoint) => endpoint.place.repo === place.repo) : visible;
  const endpoints = distinctBy(near, ({ handler, label: own }) => `${handler} ${own}`);
  return endpoints.length > 0 ? { outcome: "served", endpoints, isCertain, label } : unmatched("unserved", label);
}
