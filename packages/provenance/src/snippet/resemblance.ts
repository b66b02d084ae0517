// Decides whether an alignment shows one piece of code, edited, or two that merely share an idiom.

import { distinct, groupBy, sum } from "@vital/model";
import { isWord } from "@vital/text";
import type { Certainty } from "../results.ts";
import type { Alignment } from "./align.ts";

/** `likeness` is the share of tokens that agree. `evidence` is the rarity of the words that agree, summed. */
const LEAST = {
  possible: { likeness: 0.75, evidence: 1.5, agreement: 0.6 },
  likely: { likeness: 0.85, evidence: 2.5, agreement: 0.7 },
};

export interface Resemblance {
  /** For ranking: 1 if every token agrees. */
  score: number;
  confidence: Certainty;
  reason: string;
}

/** Undefined if they are not alike enough. `rarityOf` is 1 for a word of one object, and 0 for a word of all. */
export function resemblanceOf(
  tokens: string[],
  { aligned, omitted }: Alignment,
  rarityOf: (word: string) => number,
): Resemblance | undefined {
  const rename = renameIn(tokens, aligned);
  const differing = tokens.filter((token, index) => token !== aligned[index] && token !== rename?.to);
  const edits = differing.length + omitted / 2 + (rename ? 1 : 0);
  const likeness = 1 - edits / (tokens.length + omitted / 2);

  const agreeing = new Set(tokens.filter((token, index) => token === aligned[index]));
  const weightOf = (some: string[]): number => sum(distinct(some).filter(isWord).map(rarityOf));
  const evidence = weightOf([...agreeing]);
  const agreement = evidence / (evidence + weightOf(differing.filter((token) => !agreeing.has(token))));
  const confidence = (["likely", "possible"] as const).find((level) => {
    const least = LEAST[level];
    return likeness >= least.likeness && evidence >= least.evidence && agreement >= least.agreement;
  });
  if (!confidence) return undefined;

  const same = differing.length + omitted === 0 ? "the same" : `${Math.floor(100 * likeness)}% the same`;
  return { score: likeness, confidence, reason: rename ? `${same}, but with ${rename.to} for ${rename.from}` : same };
}

/** The word that most often stands for another, if it always does. All of its uses count as one edit. */
function renameIn(tokens: string[], aligned: Alignment["aligned"]): { from: string; to: string } | undefined {
  const uses = groupBy(tokens.keys(), (index) => tokens[index] as string);
  const renames = [...uses].flatMap(([to, indices]) => {
    const [from, ...others] = distinct(indices.map((index) => aligned[index]));
    const isRename = from !== undefined && from !== to && others.length === 0 && isWord(from) && isWord(to);
    // Where the tokens on both sides differ too, it is other code that lies there.
    const isInPlace = indices.some((index) =>
      [index - 1, index + 1].some((beside) => aligned[beside] && tokens[beside] === aligned[beside]),
    );
    return isRename && isInPlace ? [{ from, to, times: indices.length }] : [];
  });
  return renames.sort((a, b) => b.times - a.times)[0];
}
