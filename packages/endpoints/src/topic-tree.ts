// Finds the patterns that fit a topic, in a time that does not grow with their number.
import { getOrCreate } from "@vital/model";

/** A word, with the separator before it. */
const WORD = /[.:/](?:\{[^{}]*\}|[^.:/])*/g;
const GAP = /\{[^{}]*\}|\*|(?<=^.)[+>]$/;
const MOST_WORDS = 32;
/** A hole that could be any of more words than this says nothing. */
const MOST_CANDIDATES = 20;

/** A word, a word that is known only at its ends, or any number of words. */
type Step = string | readonly [start: string, end: string] | null;

interface Node<T> {
  items: T[];
  words?: Map<string, Node<T>>;
  /** By start, then by end. */
  gaps?: Map<string, Map<string, Node<T>>>;
  any?: Node<T>;
}

const wordsOf = (topic: string): string[] => (`.${topic}`.match(WORD) ?? []).slice(0, MOST_WORDS);

function endsOf(word: string): readonly [start: string, end: string] | undefined {
  const [start = "", ...others] = word.split(GAP);
  return others.length > 0 ? [start, others.at(-1) ?? ""] : undefined;
}

/** Kafka's patterns are regular expressions, of which `.*` is all that is read. */
const asGlob = (pattern: string): string =>
  pattern.replace(/^\^|\$$/g, "").replace(/\\+\.|\.[*+]/g, (found) => (found.startsWith(".") ? "*" : "."));

/** `*` and `+` stand for one word, `>` for the rest, and `#` for any number. In a glob, `*` spans words. */
function stepsOf(pattern: string, broker: string | undefined): Step[] {
  const isGlob = broker === "redis" || broker === "kafka";
  return wordsOf(broker === "kafka" ? asGlob(pattern) : pattern).flatMap((word): Step[] => {
    const ends = endsOf(word);
    if (word.slice(1) === "#") return [null];
    if (!ends) return [word];
    return word.slice(1) === ">" || (isGlob && word.endsWith("*")) ? [ends, null] : [ends];
  });
}

export class TopicTree<T> {
  readonly #root: Node<T> = { items: [] };

  add(pattern: string, broker: string | undefined, item: T): void {
    stepsOf(pattern, broker)
      .reduce(childOf<T>, this.#root)
      .items.push(item);
  }

  /** The items of each pattern that fits. If `isGuess`, a hole in the topic may also be any word that a pattern has. */
  find(topic: string, isGuess = false): (readonly T[])[] {
    const skipping = new Set<Node<T>>();
    const reach = (nodes: Node<T>[]): Set<Node<T>> => {
      const reached = new Set([...nodes, ...skipping]);
      for (const { any } of reached) if (any) for (const set of [reached, skipping]) set.add(any);
      return reached;
    };
    let nodes = reach([this.#root]);
    for (const word of wordsOf(topic)) nodes = reach([...nodes].flatMap((node) => nextOf(node, word, isGuess)));
    return [...nodes].map(({ items }) => items).filter((items) => items.length > 0);
  }
}

function nextOf<T>({ words, gaps }: Node<T>, word: string, isGuess: boolean): Node<T>[] {
  const exact = words?.get(word);
  const next = exact ? [exact] : [];
  for (let length = 1; gaps && length <= word.length; length++) {
    const byEnd = gaps.get(word.slice(0, length));
    for (let from = length; byEnd && from <= word.length; from++) {
      const node = byEnd.get(word.slice(from));
      if (node) next.push(node);
    }
  }
  const [start, end = ""] = (isGuess && word.includes("{") && endsOf(word)) || [];
  if (start === undefined || !words || words.size > MOST_CANDIDATES) return next;
  return [...next, ...[...words].flatMap(([own, node]) => (own.startsWith(start) && own.endsWith(end) ? node : []))];
}

function childOf<T>(node: Node<T>, step: Step): Node<T> {
  const empty = (): Node<T> => ({ items: [] });
  if (step === null) {
    node.any ??= empty();
    return node.any;
  }
  if (typeof step === "string") {
    node.words ??= new Map();
    return getOrCreate(node.words, step, empty);
  }
  node.gaps ??= new Map();
  const byEnd = getOrCreate(node.gaps, step[0], () => new Map<string, Node<T>>());
  return getOrCreate(byEnd, step[1], empty);
}
