// Matches what is published with every subscription to it.
import { distinct, getOrCreate, groupBy, type Request, withoutHoles } from "@vital/model";
import { type Endpoint, type Match, type Matcher, type Place, type Placed, unmatched } from "./endpoint.ts";
import { isVisible } from "./nearest.ts";
import type { Surroundings } from "./surroundings.ts";

const SEPARATOR = /[.:/]/;
const WILDCARD = /[*>#{+]/;

const plain = (topic: string): string => topic.replaceAll("{?", "{");

/** `*`, `+` and a hole stand for one word, and `>` and `#` for the rest. A `*` at the end may too. */
function fits(pattern: string, topic: string): boolean {
  const [wanted, words] = [pattern.split(SEPARATOR), topic.split(SEPARATOR)];
  const isOpenEnded = /[>#]$|[:\w]\*$/.test(pattern);
  const isWord = (word: string, index: number): boolean => {
    const [start = "", ...others] = word.split(/[*>#+]|\{[^{}]*\}/);
    const own = words[index];
    return others.length === 0
      ? own === word
      : word === "#" || (own?.startsWith(start) === true && own.endsWith(others.at(-1) ?? ""));
  };
  return (isOpenEnded || wanted.length === words.length) && wanted.every(isWord);
}

export class TopicMatcher implements Matcher {
  readonly endpoints: Endpoint[];
  readonly #around: Surroundings;
  readonly #byName: Map<string, Endpoint[]>;
  /** Those with a wildcard, by their first word. */
  readonly #patterns = new Map<string, Endpoint[]>();
  readonly #byHandler: Map<string, Endpoint[]>;
  readonly #bindings = new Map<string, { key: string; queue: string }[]>();

  constructor(routes: readonly Placed<"route">[], around: Surroundings) {
    this.#around = around;
    this.endpoints = routes.flatMap(({ is: _, ...route }) =>
      this.#names(route.path, route.place).map((path) => ({ ...route, path, label: labelOf(path, route.method) })),
    );
    this.#byName = groupBy(this.endpoints, ({ path }) => path);
    this.#byHandler = groupBy(this.endpoints, ({ handler }) => handler);
    for (const endpoint of this.endpoints) {
      const [first = ""] = endpoint.path.split(SEPARATOR);
      if (WILDCARD.test(endpoint.path) && /\w/.test(withoutHoles(endpoint.path)))
        getOrCreate(this.#patterns, WILDCARD.test(first) ? "" : first, () => []).push(endpoint);
    }
    for (const { exchange, key, queue, place } of around.all("binding")) {
      const [name = "", ownKey = "", ownQueue = ""] = [exchange, key, queue].map((part) => this.#names(part, place)[0]);
      getOrCreate(this.#bindings, name, () => []).push({ key: ownKey, queue: ownQueue });
    }
  }

  match(request: Request, place: Place): Match {
    const names = this.#names(request.path, place);
    const label = labelOf(names[0] ?? "", request.method);
    const [exchange = ""] = this.#names(request.exchange ?? "", place);
    const isKnown = (name: string): boolean => /\w/.test(withoutHoles(name));
    // Two sides that read one setting agree, whatever its value.
    const isComparable = (name: string): boolean => isKnown(name) || request.path.includes("${");
    const bound = (this.#bindings.get(exchange) ?? []).filter(
      ({ key }) => !key || names.some((name) => fits(key, name)),
    );
    const queues = exchange ? bound.map(({ queue }) => queue) : names.filter(isComparable);
    const found = request.handler
      ? (this.#byHandler.get(request.handler) ?? [])
      : distinct(queues.flatMap((name) => this.#subscribers(name)));
    const endpoints = found.filter(
      (endpoint) =>
        isVisible(endpoint.place, place) &&
        (!endpoint.broker || !request.broker || endpoint.broker === request.broker) &&
        (!endpoint.method || !isKnown(request.method) || endpoint.method === request.method),
    );
    if (endpoints.length === 0)
      return unmatched(names.some(isKnown) || isKnown(exchange) ? "unserved" : "unknown", label);
    return {
      outcome: "served",
      endpoints,
      isCertain: request.handler !== undefined || names.some(isKnown) || isKnown(exchange),
      label,
    };
  }

  #names(pattern: string, place: Place): string[] {
    return this.#around.settings.fill(pattern, place).flatMap((names) => plain(names).split(/\s*,\s*/));
  }

  #subscribers(topic: string): Endpoint[] {
    const patterns = [topic.split(SEPARATOR)[0] ?? "", ""].flatMap((first) => this.#patterns.get(first) ?? []);
    return [...(this.#byName.get(topic) ?? []), ...patterns.filter(({ path }) => fits(path, topic))];
  }
}

const labelOf = (topic: string, job: string): string => (job ? `${topic}/${plain(job)}` : topic);
