// Each frame called the next, so the graph can tell namesakes apart where lines cannot.
import { distinct, groupBy, type Snapshot } from "@vital/model";
import type { Finding, Sighting } from "../finding.ts";

const MOST_EDGES = 500;

const idOf = ({ portions }: Sighting): string => portions[0]?.object.id ?? "";
const isDoubtful = ({ sightings }: Finding): boolean => sightings.some(({ confidence }) => confidence === "possible");

export async function weighByCalls(findings: Finding[], snapshot: Snapshot): Promise<Finding[]> {
  if (!findings.some(isDoubtful)) return findings;
  const ids = distinct(findings.flatMap(({ sightings }) => sightings.map(idOf)));
  const edges = await snapshot.neighbours(ids, { direction: "out", kinds: ["calls", "overrides"], limit: MOST_EDGES });
  const leaving = groupBy(edges, ({ from }) => from);
  const calls = (from: string, to: string): boolean =>
    leaving.get(from)?.some((edge) => edge.kind === "calls" && edge.to === to) ?? false;
  // A call of the method that it overrides may have run it, with no edge to show for that.
  const isOverride = (sighting: Sighting): boolean =>
    leaving.get(idOf(sighting))?.some(({ kind }) => kind === "overrides") ?? false;

  return findings.map((finding, index) => {
    if (!isDoubtful(finding)) return finding;
    const neighbours = [findings[index - 1], findings[index + 1]].flatMap((other) => other?.sightings.map(idOf) ?? []);
    const isLinked = (sighting: Sighting): boolean =>
      neighbours.some((other) => calls(other, idOf(sighting)) || calls(idOf(sighting), other));
    if (!finding.sightings.some(isLinked)) return finding;
    const sightings = finding.sightings.filter((sighting) => isLinked(sighting) || isOverride(sighting));
    const [only, ...others] = sightings;
    if (!only || others.length > 0) return { ...finding, sightings };
    const reason = `${only.reason}; a call joins it to the frame beside it`;
    return { ...finding, sightings: [{ ...only, confidence: "likely", reason }] };
  });
}
