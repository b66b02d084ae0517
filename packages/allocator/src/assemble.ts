import { type Context, type ContextItem, compareText, fileId, groupBy, toCodeObject, toRanges } from "@vital/model";
import { signatureLines } from "./line-order.ts";
import { isVerbatim } from "./render.ts";
import type { Item } from "./selection.ts";
import type { Tokenizer } from "./tokenizer.ts";

/** The file with the most relevant item comes first; a file's items come in source order. */
function inReadingOrder(items: Item[]): Item[] {
  const ranked = items.toSorted(
    ({ candidate: a }, { candidate: b }) => b.relevance - a.relevance || compareText(a.object.id, b.object.id),
  );
  const files = groupBy(ranked, ({ candidate }) => fileId(candidate.object));
  return [...files.values()].flatMap((file) => file.sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)));
}

function viewOf({ candidate, lines }: Item, verbatim: ReadonlySet<number>): ContextItem["view"] {
  const { object, source } = candidate;
  if (source.linesOf(object).every((line) => verbatim.has(line))) return "full";
  const signature = new Set(signatureLines(candidate));
  return verbatim.has(object.line) && lines.every((line) => signature.has(line)) ? "signature" : "window";
}

function toContextItem(item: Item, explains: boolean): ContextItem {
  const { object, source, role, reasons } = item.candidate;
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
    ...(explains && { reasons }),
  };
}

/** Joins the items and counts the result. Their own counts should add up to it, but the budget does not rest on that. */
export function assemble(chosen: Item[], budget: number, tokenizer: Tokenizer, explains: boolean): Context {
  const items = inReadingOrder(chosen);
  const text = items.map((item) => item.text).join("");
  const tokens = tokenizer.count(text);
  if (tokens <= budget) return { text, tokens, budget, items: items.map((item) => toContextItem(item, explains)) };
  const spare = items.findLast(({ candidate }) => candidate.role === "companion") ?? items.at(-1);
  return assemble(
    items.filter((item) => item !== spare),
    budget,
    tokenizer,
    explains,
  );
}
