import {
  compareText,
  distinct,
  EDGE_KINDS,
  type Edge,
  type GraphObject,
  groupBy,
  isInTestFile,
  type Snapshot,
  toCodeObject,
  toPublicEdge,
} from "@vital/model";
import type { Neighbourhood } from "./results.ts";
import { cutNote, type FromEdges } from "./steps.ts";

const MOST_EDGES_READ = 2000;

/** The objects one edge of any kind away. No kind or direction crowds out another, and tests come last. */
export async function neighboursOf(
  target: GraphObject,
  limit: number,
  snapshot: Snapshot,
): Promise<FromEdges<Neighbourhood>> {
  const read = (direction: "in" | "out"): Promise<Edge[]> =>
    snapshot.neighbours([target.id], { direction, kinds: EDGE_KINDS, limit: MOST_EDGES_READ });
  const [inward, outward] = [await read("in"), await read("out")];
  const farEnd = ({ from, to }: Edge): string => (from === target.id ? to : from);
  const edges = [...inward, ...outward].filter(({ from, to }) => from !== to);
  const objects = new Map((await snapshot.objects(distinct(edges.map(farEnd)))).map((object) => [object.id, object]));

  const isOfTest = (edge: Edge): number => Number(isInTestFile(objects.get(farEnd(edge)) as GraphObject));
  edges.sort((a, b) => isOfTest(a) - isOfTest(b) || compareText(farEnd(a), farEnd(b)) || compareText(a.kind, b.kind));
  const turns = [...groupBy(edges, ({ kind, from }) => `${kind} ${from === target.id}`).values()].flatMap((group) =>
    group.map((edge, turn) => ({ edge, turn })),
  );
  const inTurn = turns.sort((a, b) => a.turn - b.turn).map(({ edge }) => farEnd(edge));
  const listed = new Set(distinct(inTurn).slice(0, limit));
  const isPartlyRead = [inward, outward].some(({ length }) => length === MOST_EDGES_READ);
  return {
    target: toCodeObject(target),
    objects: [...listed].map((id) => toCodeObject(objects.get(id) as GraphObject)),
    edges: edges.filter((edge) => listed.has(farEnd(edge))).map(toPublicEdge),
    cut: [
      ...cutNote(limit, objects.size, "neighbours"),
      ...(isPartlyRead ? [`Only ${MOST_EDGES_READ} edges each way were read.`] : []),
    ],
    notes: [],
  };
}
