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
import type { CandidateCache } from "../candidate-cache.ts";
import { MOST_OF_ONE_NAME, mentionedBy } from "../mentioned.ts";
import { mentionsIn } from "../query/mentions.ts";
import { readPartOf } from "../query/sections.ts";
import { searchTerms } from "../query/words.ts";
import {
  highest,
  keysOf,
  mapScores,
  normalised,
  ones,
  only,
  relative,
  type ScoreMap,
  summed,
  topScores,
} from "../score-map.ts";
import { WordMatcher } from "../word-matcher.ts";
import { type Members, reachMembers } from "./members.ts";
import { ownerKey } from "./names.ts";
import { analogies, findPeers, type Peers } from "./peers.ts";
import { type Cursor, type Site, siteOf } from "./site.ts";

const MOST_IMPORTERS = 20;
const MOST_IMPORTS = 60;
const LIKE_FILES = 15;
const FILES_LISTED = 12;
const MOST_PER_FILE = 80;

/** All that the signals of a cursor need. */
export interface CursorEvidence extends Site, Peers, Members {
  objects: SearchableObject[];
  words: WordMatcher;
  bestScore: number;
  mentioned: ScoreMap;
  /** What is imported by the files that import what this one does. */
  importedByLikeFiles: ScoreMap;
  /** By name, as `keyOf` gives it. */
  analogies: ScoreMap;
  /** These three are by file id. */
  importedFiles: ScoreMap;
  filesUsedByPeers: ScoreMap;
  filesUsedInFile: ScoreMap;
  /** These two are by `ownerKey`. */
  ownersUsedByPeers: ScoreMap;
  ownerSizes: ScoreMap;
  useCounts: ScoreMap;
  overriding: ScoreMap;
}

export async function gatherForCursor(
  query: string,
  cursor: Cursor,
  object: GraphObject,
  breadth: number,
  cache: CandidateCache,
): Promise<CursorEvidence> {
  const text = readPartOf(query);
  const name = object.kind === "module" ? "" : shortName(object.name);
  const terms = [...searchTerms(text), ...termsOf(name)];
  const words = (await WordMatcher.forTerms(terms, cache.snapshot))(terms);
  const mentions = mentionsIn(text).filter(({ isCode }) => isCode);
  const idsByName = await cache.named([name, ...mentions.map((mention) => mention.name)], MOST_OF_ONE_NAME);
  const found = await cache.load([...(await cache.search(words.searched, breadth)), ...[...idsByName.values()].flat()]);
  const scores = summed(found.filter(({ id }) => id !== object.id).map((hit) => [hit.id, words.match(hit).score]));

  const site = await siteOf(cursor, object, cache);
  const peers = await findPeers(site, relative(scores), cache);
  const importedByLikeFiles = await importsOfLikeFiles(site, cache);
  const { uses, peers: _, sharedUses, ...usedBy } = peers;
  const linked = keysOf(site.imported, site.overridden, site.callers, site.used, ...Object.values(usedBy));
  await cache.load(linked);
  const members = await reachMembers(site, peers.usedByPeers, cache);

  const byKey = (scores: ScoreMap, keyOf: (object: GraphObject) => string): [string, number][] =>
    [...scores].map(([id, weight]) => [keyOf(cache.get(id)), weight]);
  const importedFiles = highest(byKey(site.imported, fileId));
  const filesUsedByPeers = highest(byKey(peers.usedByPeers, fileId));
  const filesUsedInFile = summed(byKey(peers.usedInFile, fileId));
  const useOf = (file: string): number =>
    Number.EPSILON + (filesUsedByPeers.get(file) ?? 0) + (filesUsedInFile.get(file) ?? 0);
  const fileUses = mapScores(importedFiles, (_, file) => useOf(file));
  const listed = topScores(fileUses, FILES_LISTED);
  const importedFromListed = keysOf(site.imported).filter((id) => listed.has(fileId(cache.get(id))));
  const offered = await topLevelOf(importedFromListed, cache);

  const own = site.outline.map(({ id }) => id);
  const scored = keysOf(scores, importedByLikeFiles, ...Object.values(members));
  const all = await cache.load([...scored, ...linked, ...own, ...offered]);
  const objects = all.filter(({ id, kind }) => kind !== "module" || id === object.id);
  const methods = objects.filter(({ kind }) => kind === "method").map(({ id }) => id);
  const bases = await cache.walk("out", methods, ["overrides"], 1);
  return {
    ...site,
    ...peers,
    ...members,
    objects,
    words,
    bestScore: Math.max(Number.EPSILON, ...topScores(scores, 1).values()),
    mentioned: mentionedBy(mentions, idsByName),
    importedByLikeFiles,
    analogies: analogies(site, peers, cache),
    importedFiles,
    filesUsedByPeers,
    filesUsedInFile,
    ownersUsedByPeers: summed(byKey(peers.usedByPeers, ownerKey)),
    ownerSizes: summed(objects.map((member) => [ownerKey(member), 1])),
    useCounts: await cache.useCounts(objects.map(({ id }) => id)),
    overriding: ones(methods.filter((id) => bases.from(id).length > 0)),
  };
}

async function importsOfLikeFiles({ imported, outline, object }: Site, cache: CandidateCache): Promise<ScoreMap> {
  const importers = await cache.walk("in", keysOf(imported).slice(0, MOST_IMPORTS), ["imports"], MOST_IMPORTERS);
  const own = new Set(outline.map(({ id }) => id));
  // There are too many importers to load, and their ids hold their paths.
  const isLike = (id: string): boolean => !own.has(id) && (isInTestFile(object) || !isTestPath(parseId(id).path));
  const overlaps = mapScores(only(importers.share(imported), isLike), (overlap) => overlap ** 2);
  const likeFiles = normalised(topScores(overlaps, LIKE_FILES));
  return (await cache.walk("out", keysOf(likeFiles), ["imports"], MOST_IMPORTS)).sum(likeFiles);
}

/** What else the files of some objects offer. */
async function topLevelOf(ids: string[], cache: CandidateCache): Promise<string[]> {
  const modules = distinctFiles(ids.map((id) => cache.get(id))).map((file) => objectId(file, MODULE_NAME));
  return keysOf((await cache.walk("out", modules, ["contains"], MOST_PER_FILE)).max(ones(modules)));
}
