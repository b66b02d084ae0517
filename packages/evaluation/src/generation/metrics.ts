import { groupBy, sum } from "@vital/model";
import { tokensOf } from "@vital/text";
import { distance } from "fastest-levenshtein";

/** Over the words and single marks of both texts, in any order, with repeats. */
export function tokenF1(answer: string, reference: string): number {
  const [ours, theirs] = [tokensOf(answer), tokensOf(reference)];
  const wanted = groupBy(theirs, (token) => token);
  const shared = [...groupBy(ours, (token) => token)].map(([token, all]) =>
    Math.min(all.length, wanted.get(token)?.length ?? 0),
  );
  return (2 * sum(shared)) / (ours.length + theirs.length || 1);
}

/** One less the edit distance, over the longer text's length. A run of white space counts as one space. */
export function characterSimilarity(answer: string, reference: string): number {
  const [a = "", b = ""] = [answer, reference].map((text) => text.trim().replace(/\s+/g, " "));
  return 1 - distance(a, b) / (Math.max(a.length, b.length) || 1);
}

/** The probability that k of the samples include one that passes: 1 − C(n − c, k) / C(n, k). */
export function passAtK(samples: number, passed: number, k: number): number {
  let allFail = 1;
  for (let drawn = 0; drawn < k; drawn++) allFail *= Math.max(0, samples - passed - drawn) / (samples - drawn);
  return 1 - allFail;
}
