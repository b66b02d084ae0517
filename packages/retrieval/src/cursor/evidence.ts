import { isTestPath } from "@vital/languages/profiles";
import {
  distinctFiles,
  fileId,
  type GraphObject,
  isInTestFile,
  MODULE_NAME,
  objectId,
  parseId,
  type SearchableObject,
  shortName,
} from "@vital/model";
import { termsOf } from "@vital/text";
import { MOST_NAMESAKES, mentionedBy } from "../mentioned.ts";
import type { Pool } from "../pool.ts";
import { mentionsIn } from "../query/mentions.ts";
import { readPartOf } from "../query/sections.ts";
import { searchTerms } from "../query/words.ts";
import {
  evenly,
  highest,
  keysOf,
  normalised,
  only,
  relative,
  reweighed,
  strongest,
  summed,
  type Tally,
} from "../tally.ts";
import { WordMatcher } from "../word-matcher.ts";
import { type Members, reachMembers } from "./members.ts";
import { ownerKey } from "./names.ts";
import { analogies, consultPeers, type Peers } from "./peers.ts";
import { type Cursor, type Site, surveySite } from "./site.ts";

const MOST_IMPORTERS = 20;
const MOST_IMPORTS = 60;
const LIKE_FILES = 15;
const FILES_LISTED = 12;
const MOST_OF_A_FILE = 80;

/** All that the signals of a cursor need. */
export interface CursorEvidence extends Site, Peers, Members {
  objects: SearchableObject[];
  words: WordMatcher;
  bestScore: number;
  mentioned: Tally;
  /** What is imported by the files that import what this one does. */
  importedByLikeFiles: Tally;
  /** By name, as `keyOf` gives it. */
  analogies: Tally;
  /** These three are by file id. */
  importedFiles: Tally;
  filesUsedByPeers: Tally;
  filesUsedInFile: Tally;
  /** These two are by `ownerKey`. */
  ownersUsedByPeers: Tally;
  ownerSizes: Tally;
  useCounts: Tally;
  overriding: Tally;
}

export async function gatherForCursor(
  query: string,
  cursor: Cursor,
  object: GraphObject,
  breadth: number,
  pool: Pool,
): Promise<CursorEvidence> {
  const text = readPartOf(query);
  const name = object.kind === "module" ? "" : shortName(object.name);
  const terms = [...searchTerms(text), ...termsOf(name)];
  const words = (await WordMatcher.forTerms(terms, pool.snapshot))(terms);
  const mentions = mentionsIn(text).filter(({ isCode }) => isCode);
  const idsByName = await pool.named([name, ...mentions.map((mention) => mention.name)], MOST_NAMESAKES);
  const found = await pool.load([...(await pool.search(words.searched, breadth)), ...[...idsByName.values()].flat()]);
  const scores = summed(found.filter(({ id }) => id !== object.id).map((hit) => [hit.id, words.match(hit).score]));

  const site = await surveySite(cursor, object, pool);
  const peers = await consultPeers(site, relative(scores), pool);
  const importedByLikeFiles = await importsOfLikeFiles(site, pool);
  const { uses, peers: _, sharedUses, ...usedBy } = peers;
  const linked = keysOf(site.imported, site.overridden, site.callers, site.used, ...Object.values(usedBy));
  await pool.load(linked);
  const members = await reachMembers(site, peers.usedByPeers, pool);

  const byKey = (tally: Tally, keyOf: (object: GraphObject) => string): [string, number][] =>
    [...tally].map(([id, weight]) => [keyOf(pool.get(id)), weight]);
  const importedFiles = highest(byKey(site.imported, fileId));
  const filesUsedByPeers = highest(byKey(peers.usedByPeers, fileId));
  const filesUsedInFile = summed(byKey(peers.usedInFile, fileId));
  const useOf = (file: string): number =>
    Number.EPSILON + (filesUsedByPeers.get(file) ?? 0) + (filesUsedInFile.get(file) ?? 0);
  const listed = strongest(
    reweighed(importedFiles, (_, file) => useOf(file)),
    FILES_LISTED,
  );
  const offered = await topLevelOf(
    keysOf(site.imported)
      .map((id) => pool.get(id))
      .filter((one) => listed.has(fileId(one))),
    pool,
  );

  const own = site.outline.map(({ id }) => id);
  const all = await pool.loadInScope([
    ...keysOf(scores, importedByLikeFiles, ...Object.values(members)),
    ...linked,
    ...own,
    ...offered,
  ]);
  const objects = all.filter(({ id, kind }) => kind !== "module" || id === object.id);
  const methods = objects.filter(({ kind }) => kind === "method").map(({ id }) => id);
  const bases = await pool.walk("out", methods, ["overrides"], 1);
  return {
    ...site,
    ...peers,
    ...members,
    objects,
    words,
    bestScore: Math.max(Number.EPSILON, ...strongest(scores, 1).values()),
    mentioned: mentionedBy(mentions, idsByName),
    importedByLikeFiles,
    analogies: analogies(site, peers, pool),
    importedFiles,
    filesUsedByPeers,
    filesUsedInFile,
    ownersUsedByPeers: summed(byKey(peers.usedByPeers, ownerKey)),
    ownerSizes: summed(objects.map((member) => [ownerKey(member), 1])),
    useCounts: await pool.useCounts(objects.map(({ id }) => id)),
    overriding: evenly(methods.filter((id) => bases.from(id).length > 0)),
  };
}

async function importsOfLikeFiles({ imported, outline, object }: Site, pool: Pool): Promise<Tally> {
  const importers = await pool.walk("in", keysOf(imported).slice(0, MOST_IMPORTS), ["imports"], MOST_IMPORTERS);
  const own = new Set(outline.map(({ id }) => id));
  // There are too many importers to load, and their ids hold their paths.
  const isLike = (id: string): boolean => !own.has(id) && (isInTestFile(object) || !isTestPath(parseId(id).path));
  const overlaps = reweighed(only(importers.share(imported), isLike), (overlap) => overlap ** 2);
  const likeFiles = normalised(strongest(overlaps, LIKE_FILES));
  return (await pool.walk("out", keysOf(likeFiles), ["imports"], MOST_IMPORTS)).sum(likeFiles);
}

/** What else the files of some objects offer. */
async function topLevelOf(objects: GraphObject[], pool: Pool): Promise<string[]> {
  const modules = distinctFiles(objects).map((file) => objectId(file, MODULE_NAME));
  return keysOf((await pool.walk("out", modules, ["contains"], MOST_OF_A_FILE)).max(evenly(modules)));
}
