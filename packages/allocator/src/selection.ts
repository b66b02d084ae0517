import { getOrCreate, sum } from "@vital/model";
import { type Candidate, holds } from "./candidate.ts";
import { renderItem } from "./render.ts";
import type { Tokenizer } from "./tokenizer.ts";
import type { View } from "./views.ts";

/** No view is really this much smaller than its estimate, so one that would not fit even so is not counted. */
const ESTIMATE_SLACK = 0.6;

/** An object as it will be shown. */
export interface Item {
  candidate: Candidate;
  size: number;
  /** Ascending. */
  lines: number[];
  text: string;
  tokens: number;
}

/** The items chosen so far. Whatever is offered, each keeps to the object cap, and no line is shown twice. */
export class Selection {
  readonly #tokenizer: Tokenizer;
  readonly #objectCap: number;
  readonly #bySource = new Map<string, Set<Item>>();
  readonly #byId = new Map<string, Item>();
  #tokens = 0;

  constructor(tokenizer: Tokenizer, objectCap: number) {
    this.#tokenizer = tokenizer;
    this.#objectCap = objectCap;
  }

  get tokens(): number {
    return this.#tokens;
  }

  get items(): Item[] {
    return [...this.#byId.values()];
  }

  has({ object }: Pick<Candidate, "object">): boolean {
    return this.#byId.has(object.id);
  }

  /** The item that already shows the line of a candidate's name. */
  showing({ object, source }: Pick<Candidate, "object" | "source">): Item | undefined {
    return [...(this.#bySource.get(source.key) ?? [])].find(({ lines }) => lines.includes(object.line));
  }

  /** Shows a view, in place of any smaller one of its object, if the total stays within `limit`. */
  offer(view: View, limit: number): boolean {
    const { candidate } = view;
    const current = this.#byId.get(candidate.object.id);
    if (current && (current.size >= view.size || current.candidate !== candidate)) return false;
    const { start, end } = candidate.object;
    const others = [...(this.#bySource.get(candidate.source.key) ?? [])].filter(
      (item) => item !== current && item.lines.some((line) => start <= line && line <= end),
    );
    const freed = sum([current?.tokens ?? 0, ...others.map(({ tokens }) => tokens)]);
    if (this.#tokens - freed + Math.min(view.estimate, this.#objectCap) * ESTIMATE_SLACK > limit) return false;

    const change = this.#rearrange(view, others);
    if (!change) return false;
    const removed = current ? [current, ...change.removed] : change.removed;
    const tokensOf = (items: Item[]): number => sum(items.map(({ tokens }) => tokens));
    if (this.#tokens - tokensOf(removed) + tokensOf(change.added) > limit) return false;
    for (const item of removed) this.#remove(item);
    for (const item of change.added) this.#add(item);
    return true;
  }

  #remove(item: Item): void {
    this.#byId.delete(item.candidate.object.id);
    this.#bySource.get(item.candidate.source.key)?.delete(item);
    this.#tokens -= item.tokens;
  }

  #add(item: Item): void {
    this.#byId.set(item.candidate.object.id, item);
    getOrCreate(this.#bySource, item.candidate.source.key, () => new Set()).add(item);
    this.#tokens += item.tokens;
  }

  /**
   * Settles who shows the lines that a view shares with other items. A primary takes in the members that it shows
   * anyway; a member takes its lines out of its type's outline; otherwise the earlier item keeps them.
   */
  #rearrange(view: View, others: Item[]): { removed: Item[]; added: Item[] } | undefined {
    const { candidate } = view;
    const outer = others.filter((item) => holds(item.candidate, candidate));
    if (outer.some(({ lines }) => isSubset(view.lines, lines))) return undefined;
    const isTakenIn = (item: Item, lines: number[]): boolean =>
      candidate.role === "primary" && holds(candidate, item.candidate) && isSubset(item.lines, lines);
    const takenIn = others.filter((item) => isTakenIn(item, view.lines));
    const kept = new Set(
      others.flatMap((item) =>
        outer.includes(item) ? [item.candidate.object.line] : takenIn.includes(item) ? [] : item.lines,
      ),
    );
    const item = this.#fitted(
      candidate,
      view.size,
      view.lines.filter((line) => !kept.has(line)),
      kept,
    );
    if (!item || !takenIn.every((inner) => isTakenIn(inner, item.lines))) return undefined;

    const taken = new Set(item.lines);
    const shrunk = outer.map(({ candidate: type, size, lines }) =>
      this.#item(
        type,
        size,
        lines.filter((line) => !taken.has(line)),
      ),
    );
    if (shrunk.some(({ tokens }) => tokens > this.#objectCap)) return undefined;
    return { removed: [...takenIn, ...outer], added: [item, ...shrunk] };
  }

  /** Cuts lines from the end until the object cap holds. */
  #fitted(candidate: Candidate, size: number, lines: number[], kept: ReadonlySet<number>): Item | undefined {
    const { object, source } = candidate;
    if (object.kind !== "module" && object.kind !== "text" && !lines.includes(object.line)) return undefined;
    for (let count = lines.length; count > 0; ) {
      const chosen = lines.slice(0, count).sort((a, b) => a - b);
      const item = this.#item(
        candidate,
        size,
        closeBlankGaps(chosen, (line) => source.isBlank(line) && !kept.has(line)),
      );
      if (item.tokens <= this.#objectCap) return item;
      count = Math.min(count - 1, Math.max(1, Math.floor((count * this.#objectCap) / item.tokens)));
    }
    return undefined;
  }

  #item(candidate: Candidate, size: number, lines: number[]): Item {
    const text = renderItem(candidate, lines);
    return { candidate, size, lines, text, tokens: this.#tokenizer.count(text) };
  }
}

function isSubset(part: number[], whole: number[]): boolean {
  if (part.length > whole.length) return false;
  const lines = new Set(whole);
  return part.every((line) => lines.has(line));
}

/** A gap of one blank line would cost more as a marker, and hides nothing. */
function closeBlankGaps(lines: number[], isFree: (line: number) => boolean): number[] {
  return lines.flatMap((line, index) =>
    lines[index + 1] === line + 2 && isFree(line + 1) ? [line, line + 1] : [line],
  );
}
