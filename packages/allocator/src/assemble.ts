import { compareText, distinct, fileId, groupBy, toCodeObject } from "@vital/model";
import { toRanges } from "@vital/text";
import { signatureLines } from "./line-order.ts";
import { isVerbatim } from "./render.ts";
import type { Context, ContextItem } from "./results.ts";
import type { Item } from "./selection.ts";
import type { Tokenizer } from "./tokenizer.ts";

const isOutline = ({ candidate, included }: Item): boolean => candidate.object.kind === "module" && included.length > 0;

const bestFirst = (items: Item[]): Item[] =>
  items.toSorted(
    ({ candidate: a }, { candidate: b }) => b.relevance - a.relevance || compareText(a.object.id, b.object.id),
  );

/** The file with the most relevant item comes first; a file's items come in source order, and then its outline. */
function inReadingOrder(ranked: Item[]): Item[] {
  const files = groupBy(ranked, ({ candidate }) => fileId(candidate.object));
  const place = (item: Item): number => (isOutline(item) ? Number.MAX_SAFE_INTEGER : (item.lines[0] ?? 0));
  return [...files.values()].flatMap((file) => file.sort((a, b) => place(a) - place(b)));
}

function viewOf(item: Item, verbatim: ReadonlySet<number>): ContextItem["view"] {
  const { candidate, lines } = item;
  const { object, source } = candidate;
  if (source.linesOf(object).every((line) => verbatim.has(line)) && !isOutline(item)) return "full";
  const signature = new Set(signatureLines(candidate));
  return verbatim.has(object.line) && lines.every((line) => signature.has(line)) ? "signature" : "window";
}

export function toContextItem(item: Item, rank: number, explains: boolean): ContextItem {
  const { object, source, role, reasons } = item.candidate;
  const included = item.included.toSorted((a, b) => a.object.line - b.object.line);
  const verbatim = item.lines.filter((line) => isVerbatim(source.line(line)));
  return {
    object: toCodeObject(object),
    region: object.region,
    role,
    view: viewOf(item, new Set(verbatim)),
    lines: toRanges(verbatim),
    tokens: item.tokens,
    commit: source.commit,
    hash: source.hashOf(object),
    ...(included.length > 0 && { includes: included.map((inner) => inner.object.id) }),
    ...(explains && {
      reasons: [...reasons, ...included.map((inner) => `${inner.object.name}: ${inner.reasons.join(", ")}`)],
      rank,
      // An outline borrows its best member's candidate.
      fragments: distinct([item.candidate, ...included].flatMap(({ fragments = [] }) => fragments)),
    }),
  };
}

/** Joins the items and counts the result. Their own counts should add up to it, but the budget must hold even if they do not. */
export function assemble(
  chosen: Item[],
  budget: number,
  tokenizer: Tokenizer,
  explains: boolean,
  leading: readonly string[] = [],
): Context {
  const ranked = bestFirst(chosen);
  const leads = ({ candidate }: Item): boolean => leading.includes(candidate.object.id);
  const items = [...ranked.filter(leads), ...inReadingOrder(ranked).filter((item) => !leads(item))];
  const text = items.map((item) => item.text).join("");
  const tokens = tokenizer.count(text);
  if (tokens > budget) {
    const spare = items.findLast(({ candidate }) => candidate.role === "companion") ?? items.at(-1);
    const others = items.filter((item) => item !== spare);
    return assemble(others, budget, tokenizer, explains, leading);
  }
  return { text, tokens, budget, items: items.map((item) => toContextItem(item, ranked.indexOf(item) + 1, explains)) };
}
