// Places frames whose function or file the index has seen move, or get another name.
import { distinct, fileId, type GraphObject, groupBy, MODULE_NAME, parseId, withoutOccurrence } from "@vital/model";
import { linesIn } from "@vital/text";
import type { Lookup } from "../lookup.ts";
import { type Match, matchAt } from "../match.ts";
import { currentObjects } from "../moved-ids.ts";
import { type FileFit, findFiles } from "../paths/find-files.ts";
import { mostSimilarLine } from "../similar-lines.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { objectsNamed } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";

const nameOfId = (id: string): string => withoutOccurrence(parseId(id).key).replace(/\(.*/, "");

export async function locateByFormerIds(
  frames: Frame[],
  repos: string[],
  lookup: Lookup,
): Promise<Map<Frame, Match[]>> {
  const located = new Map<Frame, Match[]>();
  const recorded = frames.length > 0 ? await Promise.all(repos.map((repo) => lookup.successorsIn(repo))) : [];
  const formerIds = recorded.flatMap((successors) => [...successors.keys()]);
  if (formerIds.length === 0) return located;
  const byFile = groupBy(formerIds, (id) => fileId(parseId(id)));
  const found = await findFiles(frames, lookup, formerIds.map(parseId));
  for (const [index, frame] of frames.entries()) {
    const matches: Match[] = [];
    for (const fit of found[index]?.fits ?? [])
      matches.push(...(await inFormerFile(frame, fit, byFile.get(fileId(fit)) ?? [], lookup)));
    if (matches.length === 1) located.set(frame, matches);
    else if (matches.length > 1)
      located.set(
        frame,
        matches.map((match) => ({ ...match, confidence: "possible" })),
      );
  }
  return located;
}

async function inFormerFile(frame: Frame, fit: FileFit, ids: string[], lookup: Lookup): Promise<Match[]> {
  const name = namesOf(frame)[0] as FrameName;
  const own = name.words.at(-1);
  const current = await currentObjects(distinct(ids.filter((id) => nameOfId(id).includes(own ?? MODULE_NAME))), lookup);
  const files = await lookup.textsById([...current.values()]);
  return [...current].flatMap(([id, object]) => {
    const former: GraphObject = { ...object, name: nameOfId(id) };
    if (own !== undefined && objectsNamed(name, [former]).length === 0) return [];
    const [text, lines] = [files.get(fileId(object))?.text, linesIn([object.line, object.end])];
    const similar = text && frame.source ? mostSimilarLine(frame.source, lines, text, object.line) : undefined;
    // Where only the file's name agrees, or the frame names no function, the code must confirm it.
    if (!similar && !(fit.isSure && own !== undefined)) return [];
    return matchAt(object, similar?.line ?? object.line, "likely", `moved or renamed from ${id}`);
  });
}
