import { type Context, type LocatedFragment, linesIn, type Omission, toCodeObject } from "@vital/model";
import { toContextItem } from "./assemble.ts";
import type { Candidate } from "./candidate.ts";
import { asMerged, sourceOf } from "./quotient.ts";
import { estimateLines, renderItem } from "./render.ts";
import { ESTIMATE_SLACK, type Item } from "./selection.ts";
import type { Source } from "./source.ts";
import type { Tokenizer } from "./tokenizer.ts";

interface Rules {
  sources: ReadonlyMap<string, Source>;
  budget: number;
  tokenizer: Tokenizer;
  explain: boolean;
}

/** The `fragments` policy: each is shown as it came, if it still fits. Nothing is merged, capped or added. */
export function inRankOrder(fragments: LocatedFragment[], { sources, budget, tokenizer, explain }: Rules): Context {
  const items: Item[] = [];
  const omitted: Omission[] = [];
  let room = budget;
  for (const fragment of fragments) {
    const source = sourceOf(fragment, sources);
    const item = source && toItem(fragment, source, room, tokenizer);
    if (item) items.push(item);
    else omitted.push({ object: toCodeObject(fragment.object), cause: "room", reason: "no room was left for it" });
    room -= item?.tokens ?? 0;
  }
  const textOf = (): string => items.map(({ text }) => text).join("");
  while (tokenizer.count(textOf()) > budget) items.pop();
  const shown = items.map((item, index) => toContextItem(item, index + 1, explain));
  return { text: textOf(), tokens: tokenizer.count(textOf()), budget, items: shown, ...(explain && { omitted }) };
}

function toItem(fragment: LocatedFragment, source: Source, room: number, tokenizer: Tokenizer): Item | undefined {
  const { object, focus, reasons } = fragment;
  const lines = linesIn(focus?.[0] ?? [object.start, object.end]);
  if (estimateLines(source, lines) * ESTIMATE_SLACK > room) return undefined;
  const fragments = asMerged(fragment);
  const candidate: Candidate = { object, source, role: "primary", relevance: 0, required: false, reasons, fragments };
  const text = renderItem(candidate, lines);
  const tokens = tokenizer.count(text);
  return tokens <= room ? { candidate, lines, included: [], text, tokens } : undefined;
}
