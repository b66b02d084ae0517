import { compareText, hashText } from "@vital/model";

/** Numbers from 0 to 1, the same on every run: Park and Miller's generator. */
export function seededRandom(seed = 20_260_727): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Looks random, and is the same on every run. */
export function shuffled<T extends { id: string }>(items: T[], seed?: number): T[] {
  const keyed = items.map((item) => ({ item, key: hashText(seed ? `${seed} ${item.id}` : item.id) }));
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ item }) => item);
}
