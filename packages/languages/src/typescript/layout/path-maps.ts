// Every kind of alias is brought to the form of tsconfig's `paths`.
import { bestBy, distinct, groupBy } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";

/** Maps a pattern with at most one `*` to the paths that it may stand for. */
export type PathMap = [pattern: string, targets: string[]][];

/** A monorepo may have thousands of patterns, and asks for each of them in many folders. */
const indexOf = cachedPer((map: PathMap) => {
  const wild = map.filter(([pattern]) => pattern.includes("*"));
  const byPrefix = groupBy(wild, ([pattern]) => pattern.slice(0, pattern.indexOf("*")));
  const lengths = distinct([...byPrefix.keys()].map(({ length }) => length)).sort((a, b) => b - a);
  return { exact: groupBy(map, ([pattern]) => pattern), byPrefix, lengths };
});

/** The patterns that fit best, with their targets filled in: exact ones, or else those with the longest prefix. */
function bestFits(map: PathMap, specifier: string): PathMap {
  const { exact, byPrefix, lengths } = indexOf(map);
  const same = exact.get(specifier);
  if (same) return same;
  for (const length of lengths.filter((length) => length <= specifier.length)) {
    const rest = specifier.slice(length);
    const fits = (byPrefix.get(specifier.slice(0, length)) ?? []).flatMap(([pattern, targets]): PathMap => {
      const suffix = pattern.slice(length + 1);
      const wild = rest.slice(0, rest.length - suffix.length);
      return rest.endsWith(suffix) ? [[pattern, targets.map((target) => target.split("*").join(wild))]] : [];
    });
    if (fits.length > 0) return fits;
  }
  return [];
}

/** The targets of the pattern that fits best. Among equals, the best score wins. */
export function matchPaths(
  map: PathMap,
  specifier: string,
  scoreOf: (targets: string[]) => number = () => 0,
): string[] | undefined {
  const best = bestFits(map, specifier).map(([, targets]) => targets);
  return (best.length > 1 ? bestBy(best, scoreOf) : best)[0];
}

/** Whether a pattern is written for a specifier. A lone `*` fits every library too. */
export const isAliasIn = (map: PathMap, specifier: string): boolean =>
  bestFits(map, specifier).some(([pattern]) => pattern !== "*");

/** A bundler's alias stands for a whole specifier, or for its first names. */
export function prefixAlias(name: string, targets: string[]): PathMap {
  if (name.includes("*")) return [[name, targets]];
  if (name.endsWith("$")) return [[name.slice(0, -1), targets]];
  const below: PathMap[number] = [
    `${name.replace(/\/$/, "")}/*`,
    targets.map((target) => `${target.replace(/\/$/, "")}/*`),
  ];
  return name.endsWith("/") ? [below] : [[name, targets], below];
}

/** One way for a regular expression to match. */
interface Reading {
  pattern: string;
  groups: string[];
}

const PIECE = /\((\?:)?([^()]*)\)(\?)?|\\?.[*+]?\??/gs;
const MAX_READINGS = 64;

/**
 * For an expression made of literals, choices and one `.*`. It is never run, because it could take any time.
 * `replaces` says whether a target stands for the whole specifier, or only for the part that matched.
 */
export function regexAlias(source: string, targets: string[], replaces: "whole" | "match"): PathMap {
  const isOpen = !source.endsWith("$");
  return readingsOf(source.replace(/^\^|\$$/g, "")).flatMap(({ pattern, groups }): PathMap => {
    const stars = pattern.split("*").length - 1;
    if (stars > 1) return [];
    const filled = targets.map((target) => target.replace(/[$\\](\d)/g, (_, number) => groups[number - 1] ?? ""));
    if (stars > 0 || !isOpen) return [[pattern, filled]];
    return [[`${pattern}*`, replaces === "match" ? filled.map((target) => `${target}*`) : filled]];
  });
}

function readingsOf(source: string): Reading[] {
  let readings: Reading[] = [{ pattern: "", groups: [] }];
  for (const [piece, isPlain, inside, isOptional] of source.matchAll(PIECE)) {
    const choices = inside?.split("|").flatMap((choice) => readingsOf(choice).map(({ pattern }) => pattern));
    const texts = choices ? [...choices, ...(isOptional ? [""] : [])] : textsOf(piece);
    const isGroup = choices && !isPlain;
    readings = readings
      .flatMap(({ pattern, groups }) =>
        texts.map((text) => ({ pattern: pattern + text, groups: isGroup ? [...groups, text] : groups })),
      )
      .slice(0, MAX_READINGS);
  }
  return readings;
}

function textsOf(piece: string): string[] {
  if (/^\.[*+]\??$/.test(piece)) return ["*"];
  const [, escaped, plain, isOptional] = /^(?:\\([^\w*])|([^\\[\](){}|*+?^$]))(\?)?$/.exec(piece) ?? [];
  const literal = escaped ?? plain;
  return literal === undefined ? [] : isOptional ? [literal, ""] : [literal];
}
