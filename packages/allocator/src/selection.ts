import { getOrCreate, sum } from "@vital/model";
import { type Candidate, holds } from "./candidate.ts";
import { type Block, layOut } from "./layout.ts";
import { estimateFrame, estimateLines, renderItem } from "./render.ts";
import type { Tokenizer } from "./tokenizer.ts";
import type { View } from "./views.ts";

/** No lines are really this much smaller than their estimate, so those that would not fit even so are not counted. */
export const ESTIMATE_SLACK = 0.6;

export interface Item extends Block {
  text: string;
  tokens: number;
}

/** What is chosen of one file. */
interface Page {
  views: View[];
  items: Item[];
  shown: Set<number>;
}

export interface SelectionRules {
  tokenizer: Tokenizer;
  objectCap: number;
  /** Objects that may have no item. */
  seen: ReadonlySet<string>;
}

const tokensOf = (items: Item[]): number => sum(items.map(({ tokens }) => tokens));

/** The items chosen so far. Whatever is offered, each keeps to the object cap, and no line is shown twice. */
export class Selection {
  readonly #rules: SelectionRules;
  readonly #pages = new Map<string, Page>();
  readonly #views = new Map<string, View>();
  #tokens = 0;

  constructor(rules: SelectionRules) {
    this.#rules = rules;
  }

  get tokens(): number {
    return this.#tokens;
  }

  get items(): Item[] {
    return [...this.#pages.values()].flatMap(({ items }) => items);
  }

  viewOf({ object }: Pick<Candidate, "object">): View | undefined {
    return this.#views.get(object.id);
  }

  /** The item that already shows the line of a candidate's name. */
  showing({ object, source }: Pick<Candidate, "object" | "source">): Item | undefined {
    return this.#pages.get(source.key)?.items.find(({ lines }) => lines.includes(object.line));
  }

  /** Shows a view, in place of any smaller one of its object, if the total stays within `limit`. */
  offer(view: View, limit: number): boolean {
    const { candidate } = view;
    const current = this.viewOf(candidate);
    if (current && (current.size >= view.size || current.candidate !== candidate)) return false;
    const page = getOrCreate(this.#pages, candidate.source.key, () => ({
      views: [],
      items: [],
      shown: new Set<number>(),
    }));
    if (this.#tokens + this.#leastCost(view, page) > limit) return false;
    const others = page.views.filter((other) => other !== current);
    if (others.some((other) => isRival(other.candidate, candidate))) return false;

    // A brief view was priced without a heading. If the item that it would join is full, only a promise buys it one.
    const joined = view.isBrief ? this.#pageWith(view, others, page) : undefined;
    const mayStandAlone = !view.isBrief || candidate.required;
    const next = joined ?? (mayStandAlone ? this.#pageWith(this.#alone(view), others, page) : undefined);
    if (!next || this.#tokens - tokensOf(page.items) + tokensOf(next.items) > limit) return false;
    this.#tokens += tokensOf(next.items) - tokensOf(page.items);
    this.#pages.set(candidate.source.key, next);
    this.#views.set(candidate.object.id, next.views.at(-1) as View);
    return true;
  }

  #leastCost({ candidate, lines }: View, page: Page): number {
    const added = lines.filter((line) => !page.shown.has(line));
    const heading = page.items.length > 0 ? 0 : estimateFrame(candidate.object);
    return Math.min(heading + estimateLines(candidate.source, added), this.#rules.objectCap) * ESTIMATE_SLACK;
  }

  /** Gives a view a heading of its own, and cuts lines from its end until the object cap holds. */
  #alone(view: View): View {
    const { objectCap, tokenizer } = this.#rules;
    let { lines } = view;
    while (lines.length > 1) {
      const [block] = layOut([{ ...view, lines }], false) as [Block];
      const tokens = tokenizer.count(renderItem(block.candidate, block.lines));
      if (tokens <= objectCap) break;
      lines = lines.slice(0, Math.max(1, Math.floor((lines.length * objectCap) / tokens)));
    }
    return { ...view, lines, isBrief: false };
  }

  #pageWith(view: View, others: View[], { items: known }: Page): Page | undefined {
    const { objectCap, tokenizer, seen } = this.#rules;
    const views = [...others, view];
    const items = layOut(views, !seen.has(view.candidate.source.module?.id ?? "")).map((block): Item => {
      const same = known.find((item) => isSame(item, block));
      const text = same?.text ?? renderItem(block.candidate, block.lines);
      return { ...block, text, tokens: same?.tokens ?? tokenizer.count(text) };
    });
    if (items.some(({ tokens }) => tokens > objectCap)) return undefined;
    return { views, items, shown: new Set(items.flatMap(({ lines }) => lines)) };
  }
}

/** Objects whose names are on one line can both be shown only if the later one takes in the earlier. */
function isRival(chosen: Candidate, offered: Candidate): boolean {
  const sharesLine = [chosen, offered].every(
    ({ object }) => object.kind !== "module" && object.line === chosen.object.line,
  );
  return sharesLine && !(offered.role === "primary" && holds(offered, chosen));
}

const isSame = (a: Block, b: Block): boolean =>
  a.candidate.object === b.candidate.object &&
  a.lines.length === b.lines.length &&
  a.lines.every((line, index) => line === b.lines[index]);
