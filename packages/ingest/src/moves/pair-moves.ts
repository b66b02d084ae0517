// Decides which objects that went in one change came back under another id.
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
const ALIKE = { withOneName: 0.5, renamed: 0.7 };
/** Below this many distinct words, two bodies are alike by chance: `return None`. */
const FEWEST_WORDS = { inOneFile: 3, acrossFiles: 7 };
/** Groups that would need more comparisons are left unpaired. */
const MOST_COMPARISONS = 250_000;

interface Sketch {
  /** Each two tokens in a row, with the object's own name or heading left out. */
  pairs: Set<string>;
  words: number;
}

const familyOf = (version: Version): string =>
  isCallable(version)
    ? "callable"
    : isType(version)
      ? "type"
      : version.kind === "module" || isPassage(version)
        ? version.kind
        : "value";

const ownerOf = (version: Version): string =>
  objectId(version, version.name.slice(0, Math.max(0, version.name.lastIndexOf("."))) || MODULE_NAME);

const nameIdOf = (version: Version): string => objectId(version, version.name);

/** Gives the new id of each old one that has a clear successor. */
export function pairMoves(gone: Version[], born: Version[]): Map<string, string> {
  const pairing = new Pairing(gone, born);
  const named = (version: Version): string => `${familyOf(version)} ${shortName(version.name)}`;
  // Surest first. Each pass sees only what the earlier ones left, and members go with their owners.
  pairing.byLikeness((version) => `${version.kind} ${version.text}`, 1);
  pairing.byLikeness((version) => `${nameIdOf(version)} ${familyOf(version)}`, 0);
  pairing.byLikeness((version) => `${baseName(version.path)} ${named(version)}`, ALIKE.withOneName);
  pairing.byLikeness(named, ALIKE.withOneName);
  pairing.byLikeness((version) => `${fileId(version)} ${familyOf(version)}`, ALIKE.renamed);
  pairing.byLikeness(familyOf, ALIKE.renamed);
  return pairing.successors;
}

class Pairing {
  readonly successors = new Map<string, string>();
  readonly #gone: Set<Version>;
  readonly #born: Set<Version>;
  readonly #members: { gone: Map<string, Version[]>; born: Map<string, Version[]> };
  readonly #sketches = new Map<Version, Sketch>();

  constructor(gone: Version[], born: Version[]) {
    // Owners before their members, whatever order the files came in.
    const inOrder = (versions: Version[]): Set<Version> =>
      new Set(versions.toSorted((a, b) => b.text.length - a.text.length || compareText(a.id, b.id)));
    const byOwner = (versions: Version[]): Map<string, Version[]> =>
      groupBy(
        versions.filter(({ kind }) => kind !== "module"),
        ownerOf,
      );
    this.#gone = inOrder(gone);
    this.#born = inOrder(born);
    this.#members = { gone: byOwner(gone), born: byOwner(born) };
  }

  /** Within each group, pairs those that are at least so alike, and more alike than any rival of either. */
  byLikeness(groupOf: (version: Version) => string, least: number): void {
    const arrivals = groupBy(this.#born, groupOf);
    for (const [group, departures] of groupBy(this.#gone, groupOf)) {
      const candidates = arrivals.get(group)?.filter((version) => this.#born.has(version)) ?? [];
      const left = departures.filter((version) => this.#gone.has(version));
      if (left.length * candidates.length > MOST_COMPARISONS) continue;
      const offers = left
        .flatMap((old) => candidates.map((next) => ({ old, next, likeness: this.#likeness(old, next) })))
        .filter(({ likeness }) => likeness >= least)
        .sort((a, b) => b.likeness - a.likeness);
      for (const equals of groupBy(offers, ({ likeness }) => likeness).values()) this.#pairUnrivalled(equals);
    }
  }

  #pairUnrivalled(offers: { old: Version; next: Version }[]): void {
    const open = offers.filter(({ old, next }) => this.#gone.has(old) && this.#born.has(next));
    const [byOld, byNext] = [groupBy(open, ({ old }) => old), groupBy(open, ({ next }) => next)];
    for (const { old, next } of open) {
      if (byOld.get(old)?.length === 1 && byNext.get(next)?.length === 1) this.#pair(old, next);
    }
  }

  #pair(old: Version, next: Version): void {
    if (!this.#gone.has(old) || !this.#born.has(next)) return;
    this.#gone.delete(old);
    this.#born.delete(next);
    this.successors.set(old.id, next.id);
    // In some languages a constructor is renamed with its class.
    const ownKey = (member: Version, owner: Version): string =>
      keyOf(member)
        .slice(member.name.length - shortName(member.name).length)
        .replace(member.kind === "constructor" ? shortName(owner.name) : "", "");
    const heirs = new Map(this.#members.born.get(nameIdOf(next))?.map((heir) => [ownKey(heir, next), heir]));
    for (const member of this.#members.gone.get(nameIdOf(old)) ?? []) {
      const heir = heirs.get(ownKey(member, old));
      if (heir) this.#pair(member, heir);
    }
  }

  #likeness(old: Version, next: Version): number {
    const [a, b] = [this.#sketchOf(old), this.#sketchOf(next)];
    const keepsName = old.kind === "module" ? old.text === next.text && a.words > 0 : old.name === next.name;
    const fewest = fileId(old) === fileId(next) ? FEWEST_WORDS.inOneFile : FEWEST_WORDS.acrossFiles;
    if (!keepsName && Math.min(a.words, b.words) < fewest) return 0;
    let shared = 0;
    for (const pair of a.pairs) if (b.pairs.has(pair)) shared++;
    return old.text === next.text ? 1 : (2 * shared) / (a.pairs.size + b.pairs.size || 1);
  }

  #sketchOf(version: Version): Sketch {
    return getOrCreate(this.#sketches, version, () => {
      const own = shortName(version.name);
      const text = version.kind === "section" ? version.text.replace(/.*/, "") : version.text;
      const tokens = tokensOf(text).map((token) => (token === own ? "" : token));
      const pairs = new Set(tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`));
      return { pairs, words: new Set(tokens.filter(isWord)).size };
    });
  }
}
