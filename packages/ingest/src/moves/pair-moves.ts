// Decides which objects that one change removed came back under another id.
import {
  baseName,
  compareText,
  fileId,
  getOrCreate,
  groupBy,
  isCallable,
  isPassage,
  isType,
  keyOf,
  MODULE_NAME,
  objectId,
  shortName,
} from "@vital/model";
import { isWord, tokensOf } from "@vital/text";
import type { Version } from "./version.ts";

/** The share of their code that two versions must have in common. */
const MIN_SIMILARITY = { withOneName: 0.5, renamed: 0.7 };
/** Below this many distinct words, two bodies are alike by chance: `return None`. */
const FEWEST_WORDS = { inOneFile: 3, acrossFiles: 7 };
/** Groups that would need more comparisons are left unpaired. */
const MOST_COMPARISONS = 250_000;

interface Fingerprint {
  /** Each two tokens in a row, with the object's own name or heading left out. */
  pairs: Set<string>;
  words: number;
}

function categoryOf(version: Version): string {
  if (isCallable(version)) return "callable";
  if (isType(version)) return "type";
  return version.kind === "module" || isPassage(version) ? version.kind : "value";
}

const ownerOf = (version: Version): string =>
  objectId(version, version.name.slice(0, Math.max(0, version.name.lastIndexOf("."))) || MODULE_NAME);

const isMember = ({ kind }: Version): boolean => kind !== "module";

const nameIdOf = (version: Version): string => objectId(version, version.name);

/** Gives the new id of each old one that has a clear successor. */
export function pairMoves(removed: Version[], added: Version[]): Map<string, string> {
  const pairing = new Pairing(removed, added);
  const named = (version: Version): string => `${categoryOf(version)} ${shortName(version.name)}`;
  // Surest first. Each pass sees only what the earlier ones left, and members go with their owners.
  pairing.bySimilarity((version) => `${version.kind} ${version.text}`, 1);
  pairing.bySimilarity((version) => `${nameIdOf(version)} ${categoryOf(version)}`, 0);
  pairing.bySimilarity((version) => `${baseName(version.path)} ${named(version)}`, MIN_SIMILARITY.withOneName);
  pairing.bySimilarity(named, MIN_SIMILARITY.withOneName);
  pairing.bySimilarity((version) => `${fileId(version)} ${categoryOf(version)}`, MIN_SIMILARITY.renamed);
  pairing.bySimilarity(categoryOf, MIN_SIMILARITY.renamed);
  return pairing.successors;
}

class Pairing {
  readonly successors = new Map<string, string>();
  readonly #removed: Set<Version>;
  readonly #added: Set<Version>;
  readonly #members: { removed: Map<string, Version[]>; added: Map<string, Version[]> };
  readonly #fingerprints = new Map<Version, Fingerprint>();

  constructor(removed: Version[], added: Version[]) {
    // Owners before their members, whatever order the files came in.
    const inOrder = (versions: Version[]): Set<Version> =>
      new Set(versions.toSorted((a, b) => b.text.length - a.text.length || compareText(a.id, b.id)));
    const byOwner = (versions: Version[]): Map<string, Version[]> => groupBy(versions.filter(isMember), ownerOf);
    this.#removed = inOrder(removed);
    this.#added = inOrder(added);
    this.#members = { removed: byOwner(removed), added: byOwner(added) };
  }

  /** Within each group, pairs those that are at least this similar, and more similar than any other pair of either. */
  bySimilarity(groupOf: (version: Version) => string, least: number): void {
    const addedByGroup = groupBy(this.#added, groupOf);
    for (const [group, removedInGroup] of groupBy(this.#removed, groupOf)) {
      const candidates = addedByGroup.get(group)?.filter((version) => this.#added.has(version)) ?? [];
      const left = removedInGroup.filter((version) => this.#removed.has(version));
      if (left.length * candidates.length > MOST_COMPARISONS) continue;
      const matches = left
        .flatMap((old) => candidates.map((next) => ({ old, next, similarity: this.#similarity(old, next) })))
        .filter(({ similarity }) => similarity >= least)
        .sort((a, b) => b.similarity - a.similarity);
      for (const equals of groupBy(matches, ({ similarity }) => similarity).values()) this.#pairUnambiguous(equals);
    }
  }

  #pairUnambiguous(matches: { old: Version; next: Version }[]): void {
    const open = matches.filter(({ old, next }) => this.#removed.has(old) && this.#added.has(next));
    const [byOld, byNext] = [groupBy(open, ({ old }) => old), groupBy(open, ({ next }) => next)];
    for (const { old, next } of open) {
      if (byOld.get(old)?.length === 1 && byNext.get(next)?.length === 1) this.#pair(old, next);
    }
  }

  #pair(old: Version, next: Version): void {
    if (!this.#removed.has(old) || !this.#added.has(next)) return;
    this.#removed.delete(old);
    this.#added.delete(next);
    this.successors.set(old.id, next.id);
    // In some languages a constructor is renamed with its class.
    const ownKey = (member: Version, owner: Version): string =>
      keyOf(member)
        .slice(member.name.length - shortName(member.name).length)
        .replace(member.kind === "constructor" ? shortName(owner.name) : "", "");
    const newMembers = new Map(
      this.#members.added.get(nameIdOf(next))?.map((newMember) => [ownKey(newMember, next), newMember]),
    );
    for (const member of this.#members.removed.get(nameIdOf(old)) ?? []) {
      const newMember = newMembers.get(ownKey(member, old));
      if (newMember) this.#pair(member, newMember);
    }
  }

  #similarity(old: Version, next: Version): number {
    const [a, b] = [this.#fingerprintOf(old), this.#fingerprintOf(next)];
    const keepsName = old.kind === "module" ? old.text === next.text && a.words > 0 : old.name === next.name;
    const fewest = fileId(old) === fileId(next) ? FEWEST_WORDS.inOneFile : FEWEST_WORDS.acrossFiles;
    if (!keepsName && Math.min(a.words, b.words) < fewest) return 0;
    let shared = 0;
    for (const pair of a.pairs) if (b.pairs.has(pair)) shared++;
    return old.text === next.text ? 1 : (2 * shared) / (a.pairs.size + b.pairs.size || 1);
  }

  #fingerprintOf(version: Version): Fingerprint {
    return getOrCreate(this.#fingerprints, version, () => {
      const own = shortName(version.name);
      const text = version.kind === "section" ? version.text.replace(/.*/, "") : version.text;
      const tokens = tokensOf(text).map((token) => (token === own ? "" : token));
      const pairs = new Set(tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`));
      return { pairs, words: new Set(tokens.filter(isWord)).size };
    });
  }
}
