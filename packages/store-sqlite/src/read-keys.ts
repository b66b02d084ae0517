// The numbers that stand for the keys which resolution read. Two keys that collide only make a file seem to have read both.
import { fnv1a } from "@vital/model";

/** The kinds of key that name a repo, as the resolver's `keys` writes them. */
const OF_A_REPO = /^(surface|entry|files|manifests|links|shared):([^/]*)(.*)/s;

export const KEYS_A_REPO = 2 ** 32;
/** So many ranges still fit the integers that a `number` holds exactly. */
const RANGES = 2 ** 20;

/** Each repo's keys have a range of their own, so a copy of the repo under another name only has to shift them. */
export const firstKeyOf = (repo: string): number => (1 + ((fnv1a(repo) >>> 0) % RANGES)) * KEYS_A_REPO;

export function readKey(key: string): number {
  const [, kind, repo, rest] = OF_A_REPO.exec(key) ?? [];
  return repo === undefined ? fnv1a(key) : firstKeyOf(repo) + (fnv1a(`${kind}:${rest}`) >>> 0);
}
