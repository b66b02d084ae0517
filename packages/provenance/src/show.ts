import { fileId, type GraphObject, keyOf, VitalError } from "@vital/model";
import type { Lookup } from "./lookup.ts";
import { originsOf } from "./origins.ts";
import type { Shown } from "./results.ts";
import { findOneTarget } from "./target/find-target.ts";

/** So that a limit in lines is a limit in size too. The first line is always shown. */
const CHARACTERS_A_LINE = 400;
const OTHERS_NAMED = 12;

export interface ShowRequest {
  target: string;
  /** The line to start at. By default, the object's first. */
  from?: number;
  /** The most lines. */
  limit: number;
}

export async function show({ target, from, limit }: ShowRequest, lookup: Lookup): Promise<Shown> {
  const { objects, notes } = await findOneTarget(target, lookup);
  const [object, ...others] = objects as [GraphObject, ...GraphObject[]];
  const { id, start, end } = object;
  const first = from ?? start;
  if (first < start || first > end) {
    throw new VitalError("usage", `${id} is on lines ${start} to ${end}. Start from one of those, not ${first}.`);
  }
  const [[file], originOf] = [await lookup.texts([object]), await originsOf([object], lookup)];
  let room = limit * CHARACTERS_A_LINE;
  const fits = (line: string, index: number): boolean => {
    room -= line.length;
    return index === 0 || room >= 0;
  };
  const lines = (file?.text.lines ?? []).slice(first - 1, Math.min(end, first - 1 + limit)).filter(fits);
  const nameOf = (other: GraphObject): string => (fileId(other) === fileId(object) ? keyOf(other) : other.id);
  const otherNames =
    others.slice(0, OTHERS_NAMED).map(nameOf).join(", ") + (others.length > OTHERS_NAMED ? " and more" : "");
  const last = first + lines.length - 1;
  return {
    ...originOf(object, [first, last]),
    text: lines.join("\n"),
    lines: [first, last],
    cut: last < end ? [`Lines ${last + 1} to ${end} are left out. Start from ${last + 1}, or raise the limit.`] : [],
    notes: others.length > 0 ? [...notes, `The target also means ${otherNames}.`] : notes,
  };
}
