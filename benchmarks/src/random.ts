/** Numbers from 0 to 1, the same on every run: Park and Miller's generator. */
export function seededRandom(seed = 20_260_727): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
