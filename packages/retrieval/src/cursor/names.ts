import { distinct, fileId, type GraphObject, shortName } from "@vital/model";
import { wordsOfName } from "../word-matcher.ts";

export const wordsOf = ({ name }: GraphObject): readonly string[] => wordsOfName(shortName(name));

/** From 0 to 1. */
export function likeness(a: readonly string[], b: readonly string[]): number {
  const shared = a.filter((word) => b.includes(word)).length;
  return shared / Math.max(1, a.length + b.length - shared);
}

export const keyOf = (words: readonly string[]): string => distinct(words).sort().join(" ");

/** Is equal for the members of one type, and for the top level of one file. */
export function ownerKey(object: GraphObject): string {
  const end = object.name.lastIndexOf(".");
  return end < 0 ? fileId(object) : `${object.region} ${object.name.slice(0, end)}`;
}

/** What the members of an object have as their `ownerKey`. */
export const keyAsOwner = ({ region, name }: GraphObject): string => `${region} ${name}`;
