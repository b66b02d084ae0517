import { getOrCreate, sum } from "@vital/model";
import { type Candidate, holds } from "./candidate.ts";
import { type Block, layOut } from "./layout.ts";
import { estimateFrame, estimateLines, renderItem } from "./render.ts";
import type { Tokenizer } from "./tokenizer.ts";
import type { View } from "./views.ts";

/** A count is at least this share of its estimate. Lines that would not fit even then are not counted. */
export const ESTIMATE_SLACK = 0.6;

export interface Item extends Block {
  text: string;
  tokens: number;
}

/** What is chosen of one file. */
interface FileSelection {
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

/** About how many of some lines fit in `room`, if all of them take `tokens`. If they could not be counted, half. */
export const linesThatFit = (lines: number, tokens: number, room: number): number =>
  tokens === Infinity ? lines / 2 : (lines * room) / tokens;

const nothingChosen = (): FileSelection => ({ views: [], items: [], shown: new Set() });

const tokensOf = (items: Item[]): number => sum(items.map(({ tokens }) => tokens));

/** The items chosen so far. Whatever is offered, each keeps to the object cap, and no line is shown twice. */
export class Selection {
  readonly #rules: SelectionRules;
  readonly #files = new Map<string, FileSelection>();
  readonly #views = new Map<string, View>();
  #tokens = 0;

  constructor(rules: SelectionRules) {
    this.#rules = rules;
  }

  get tokens(): number {
    return this.#tokens;
  }

  get items(): Item[] {
    return [...this.#files.values()].flatMap(({ items }) => items);
  }

  viewOf({ object }: Pick<Candidate, "object">): View | undefined {
    return this.#views.get(object.id);
  }

  /** The item that already shows the line of a candidate's name. */
  showing({ object, source }: Pick<Candidate, "object" | "source">): Item | undefined {
    return this.#files.get(source.key)?.items.find(({ lines }) => lines.includes(object.line));
  }

  /** Shows a view, in place of any smaller one of its object, if the total stays within `limit`. */
  offer(view: View, limit: number): boolean {
    const { candidate } = view;
    const current = this.viewOf(candidate);
    if (current && (current.size >= view.size || current.candidate !== candidate)) return false;
    const file = getOrCreate(this.#files, candidate.source.key, nothingChosen);
    if (this.#tokens + this.#leastCost(view, file) > limit) return false;
    const others = file.views.filter((other) => other !== current);
    if (others.some((other) => competeForLine(other.candidate, candidate))) return false;

    // A brief view's estimate has no heading. If the item that it would join is full, it gets one only if it is required.
    const joined = view.isBrief ? this.#fileWith(view, others, file) : undefined;
    const mayStandAlone = !view.isBrief || candidate.required;
    const next = joined ?? (mayStandAlone ? this.#fileWith(this.#alone(view), others, file) : undefined);
    if (!next || this.#tokens - tokensOf(file.items) + tokensOf(next.items) > limit) return false;
    this.#tokens += tokensOf(next.items) - tokensOf(file.items);
    this.#files.set(candidate.source.key, next);
    this.#views.set(candidate.object.id, next.views.at(-1) as View);
    return true;
  }

  #leastCost({ candidate, lines }: View, file: FileSelection): number {
    const added = lines.filter((line) => !file.shown.has(line));
    const heading = file.items.length > 0 ? 0 : estimateFrame(candidate.object);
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
      lines = lines.slice(0, Math.max(1, Math.floor(linesThatFit(lines.length, tokens, objectCap))));
    }
    return { ...view, lines, isBrief: false };
  }

  #fileWith(view: View, others: View[], { items: known }: FileSelection): FileSelection | undefined {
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
function competeForLine(chosen: Candidate, offered: Candidate): boolean {
  const sharesLine = [chosen, offered].every(
    ({ object }) => object.kind !== "module" && object.line === chosen.object.line,
  );
  return sharesLine && !(offered.role === "primary" && holds(offered, chosen));
}

const isSame = (a: Block, b: Block): boolean =>
  a.candidate.object === b.candidate.object &&
  a.lines.length === b.lines.length &&
  a.lines.every((line, index) => line === b.lines[index]);
