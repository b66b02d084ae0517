import type { GraphObject } from "@vital/model";
import { slugOf } from "@vital/text";
import type { Lookup } from "../lookup.ts";
import { MOST_WITH_NAME } from "./by-name.ts";

/** What a name means if no code has it: text files such as `Dockerfile`, or else the sections under that heading. */
export async function byHeading(target: string, lookup: Lookup): Promise<GraphObject[]> {
  if (/[/#]/.test(target)) return [];
  const { snapshot } = lookup;
  const files = await snapshot.filesNamed([target]);
  if (files.length > 0) return (await snapshot.outlines(files)).filter(({ kind }) => kind === "module");
  // A dotted name is a section's own, or else code's that is not there.
  const name = /^\S+\.\S+$/.test(target) ? target : slugOf(target);
  const objects = await lookup.named([name], { limit: MOST_WITH_NAME }, "text");
  return objects.filter(({ kind }) => kind === "section");
}
