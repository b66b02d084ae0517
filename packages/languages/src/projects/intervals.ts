// Ranges in the notation of intervals, such as `[1.0,2.0)`, and versions that float, such as `1.2.*`.
import type { Admits } from "../profiles/ecosystem.ts";
import { compareVersions, isVersion } from "../profiles/version-order.ts";

const INTERVAL = /([[(\]])([^[\]()]*)([\])[])/g;

function isWithin(version: string, [, opener, bounds = "", closer]: RegExpMatchArray): boolean {
  const [low = "", high = low] = bounds.split(",").map((bound) => bound.trim());
  const isAbove = !low || compareVersions(version, low) >= (opener === "[" ? 0 : Number.MIN_VALUE);
  return isAbove && (!high || compareVersions(high, version) >= (closer === "]" ? 0 : Number.MIN_VALUE));
}

export const admits: Admits = (range, version) => {
  const intervals = [...range.matchAll(INTERVAL)];
  if (intervals.length > 0) return intervals.some((interval) => isWithin(version, interval));
  if (range.startsWith("latest.")) return true;
  const start = /^([^*+]*?)(-?\*|\+$)/.exec(range)?.[1];
  if (start !== undefined) return `${version}.`.startsWith(start);
  return isVersion(range) ? compareVersions(range, version) === 0 : undefined;
};
