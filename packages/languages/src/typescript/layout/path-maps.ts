// Every kind of alias is brought to the form of tsconfig's `paths`.
import { bestBy } from "@vital/model";

/** Maps a pattern with at most one `*` to the paths that it may stand for. */
export type PathMap = [pattern: string, targets: string[]][];

/** The targets of the pattern that fits best: an exact one, or else the one with the longest prefix, or else the best score. */
export function matchPaths(
  map: PathMap,
  specifier: string,
  scoreOf: (targets: string[]) => number = () => 0,
): string[] | undefined {
  const candidates = map.filter(([pattern]) => pattern[0] === specifier[0] || pattern[0] === "*");
  if (candidates.length === 0) return undefined;
  const matches = candidates.flatMap(([pattern, targets]) => {
    if (pattern === specifier) return { length: Number.MAX_SAFE_INTEGER, targets };
    const star = pattern.indexOf("*");
    const [prefix, suffix] = [pattern.slice(0, star), pattern.slice(star + 1)];
    if (star < 0 || !specifier.startsWith(prefix) || !specifier.slice(star).endsWith(suffix)) return [];
    const wild = specifier.slice(prefix.length, specifier.length - suffix.length);
    return { length: prefix.length, targets: targets.map((target) => target.split("*").join(wild)) };
  });
  const best = bestBy(matches, ({ length }) => length).map(({ targets }) => targets);
  return (best.length > 1 ? bestBy(best, scoreOf) : best)[0];
}

/** Whether a pattern is written for a specifier. A lone `*` fits every library too. */
export function isAliasIn(map: PathMap, specifier: string): boolean {
  const specific = map.filter(([pattern]) => pattern !== "*");
  return matchPaths(specific, specifier) !== undefined;
}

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
