import { bestBy, groupBy } from "@vital/model";
import { isWord, tokensOf } from "@vital/text";

/**
 * RepoClassBench scrambles the case of many names, in its rows and in its own copies of the repos. Where a checkout
 * spells them as its authors did, this gives a text those spellings. `scrambled` and `original` are the same class.
 */
export function restoreCase(text: string, scrambled: string, original: string): string {
  const [theirs, ours] = [scrambled, original].map((code) => groupBy(tokensOf(code).filter(isWord), (word) => word));
  const spellings = groupBy(ours?.keys() ?? [], (word) => word.toLowerCase());
  // Of `Request` and `request`, the one that was scrambled is the one that the row has lost.
  const lost = (word: string): number => (ours?.get(word)?.length ?? 0) - (theirs?.get(word)?.length ?? 0);
  return text.replace(/[\p{L}\p{N}_]+/gu, (word) => {
    const isScrambled = theirs?.has(word) && !ours?.has(word);
    return isScrambled ? (bestBy(spellings.get(word.toLowerCase()) ?? [], lost)[0] ?? word) : word;
  });
}
