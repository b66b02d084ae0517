// Each frame called the next, so the graph can tell functions of one name apart where lines cannot.
import { bestBy, distinct, groupBy, type Snapshot } from "@vital/model";
import type { LocatedPart, Match } from "../match.ts";

const MOST_EDGES = 500;
/** A frame with more candidates than this is left as it is. */
const MOST_CANDIDATES = 40;

/** Whether a caller's candidate calls a callee's. */
type Joins = (caller: Match, callee: Match) => boolean;

const idOf = ({ spans }: Match): string => spans[0]?.object.id ?? "";
const isDoubtful = ({ confidence }: Match): boolean => confidence === "possible";

/** Keeps, of each frame's candidates, those on the chains with the most calls. Takes the outermost frame first. */
export async function weighByCalls<T extends LocatedPart>(parts: T[], snapshot: Snapshot): Promise<T[]> {
  const frames = parts.map(({ matches }) => (matches.length > MOST_CANDIDATES ? [] : matches));
  if (!frames.flat().some(isDoubtful)) return parts;
  const joins = await callsAmong(frames.flat(), snapshot);
  const outward = longestChains(frames, joins);
  const inward = longestChains(frames.toReversed(), (later, own) => joins(own, later));

  const kept = frames.map((matches) => bestBy(matches, (own) => (outward.get(own) ?? 0) + (inward.get(own) ?? 0)));
  return parts.map((part, index) => {
    const [only, ...others] = kept[index] ?? [];
    if (!only || !isDoubtful(only)) return part;
    if (others.length > 0) return { ...part, matches: [only, ...others] };
    const isJoined =
      kept[index - 1]?.some((caller) => joins(caller, only)) || kept[index + 1]?.some((callee) => joins(only, callee));
    const reason = `${only.reason}; a call joins it to the frame beside it`;
    return isJoined ? { ...part, matches: [{ ...only, confidence: "likely", reason }] } : part;
  });
}

/** For each candidate, the most calls on a chain that reaches it from the first frame. */
function longestChains(frames: Match[][], joins: Joins): Map<Match, number> {
  const lengths = new Map<Match, number>();
  frames.forEach((matches, index) => {
    for (const own of matches) {
      const through = frames[index - 1]?.map((other) => (lengths.get(other) ?? 0) + Number(joins(other, own))) ?? [];
      lengths.set(own, Math.max(0, ...through));
    }
  });
  return lengths;
}

async function callsAmong(matches: Match[], snapshot: Snapshot): Promise<Joins> {
  const ids = distinct(matches.map(idOf));
  const edges = await snapshot.neighbours(ids, { direction: "out", kinds: ["calls", "overrides"], limit: MOST_EDGES });
  const targets = groupBy(edges, ({ from, kind }) => `${kind} ${from}`);
  const targetsOf = (kind: string, match: Match): string[] =>
    targets.get(`${kind} ${idOf(match)}`)?.map(({ to }) => to) ?? [];
  return (caller, callee) => {
    // Between two frames that are both in doubt, a call that may be dispatched would join almost any pair.
    const bases = isDoubtful(caller) && isDoubtful(callee) ? [] : targetsOf("overrides", callee);
    return targetsOf("calls", caller).some((id) => id === idOf(callee) || bases.includes(id));
  };
}
