// A cursor in a text file has no graph around it. It has its neighbours, and the code that it names.
import { bestBy, type GraphObject, isPassage } from "@vital/model";
import { lineOwners, splitLines } from "@vital/text";
import { type Candidate, candidateOf, type Source } from "../candidate.ts";
import { mentionsIn } from "../query/mentions.ts";

const RELEVANCE = { cursor: 1, named: 0.1, neighbour: 0.05 };
const LINES_AROUND = 20;

export const textForCursor: Source = async ({ cursor, cache }) => {
  if (!cursor?.outline.some(isPassage)) return [];
  const { outline, line } = cursor;
  const passages = outline.filter(isPassage);
  const distanceTo = ({ start, end }: GraphObject): number => Math.max(start - line, line - end);
  // A blank line between two passages is in neither.
  const here = lineOwners(passages)[line] ?? (bestBy(passages, (other) => -distanceTo(other))[0] as GraphObject);
  const place = passages.indexOf(here);
  const neighbours = [passages[place - 1], passages[place + 1]].flatMap((other) => other?.id ?? []);

  const [file] = await cache.snapshot.files([here]);
  const [first, last] = [Math.max(here.start, line - LINES_AROUND), Math.min(here.end, line + LINES_AROUND)];
  const around = splitLines(file?.text ?? "").slice(first - 1, last);
  const names = mentionsIn(around.join("\n")).flatMap(({ name, isCode }) => (isCode ? name : []));
  const named = [...(await cache.named(names, 2)).values()].flatMap((ids) => (ids.length === 1 ? ids : []));

  const objects = await cache.load([here.id, ...neighbours, ...named]);
  return objects.map((object): Candidate => {
    if (object.id === here.id) {
      return { ...candidateOf(object, RELEVANCE.cursor, "holds the cursor"), required: true, focus: [[line, line]] };
    }
    return isPassage(object)
      ? candidateOf(object, RELEVANCE.neighbour, "beside the cursor")
      : candidateOf(object, RELEVANCE.named, "the text at the cursor names it");
  });
};
