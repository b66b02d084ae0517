// The breadth-first walk that every command shares.
import {
  compareFiles,
  compareText,
  distinct,
  type EdgeKind,
  type GraphObject,
  groupBy,
  isInTestFile,
  type Snapshot,
} from "@vital/model";
import type { Follow, Link } from "./links.ts";

const MOST_REACHED = 10_000;
/** Of several edges between two objects, the first of these is the one to show. */
const PREFERRED_KINDS: readonly EdgeKind[] = [
  "calls",
  "requests",
  "overrides",
  "extends",
  "implements",
  "references",
  "imports",
];

export interface Reached extends Link {
  object: GraphObject;
  depth: number;
}

export interface Plan {
  follow: Follow;
  kindsAt(depth: number): readonly EdgeKind[];
  depth: number;
  /** Whether the walk goes on from an object that it has reached. By default, it does. */
  continuesFrom?(object: GraphObject): boolean;
  /** Ends the walk, once the depth at hand is done. */
  isGoal?(object: GraphObject): boolean;
}

export interface Traversal {
  /** Nearest first. It has one of the starts only if a walk from them leads back to it. */
  reached: Reached[];
  /** Where the walk would go on from, if it went deeper. */
  frontier: GraphObject[];
  cut: string[];
}

export async function walkBreadthFirst(starts: GraphObject[], plan: Plan, snapshot: Snapshot): Promise<Traversal> {
  const { continuesFrom = () => true, isGoal = () => false } = plan;
  const reached = new Map<string, Reached>();
  const walked = new Set(starts.map(({ id }) => id));
  const cut = new Set<string>();
  let frontier = starts;
  for (let depth = 1; depth <= plan.depth && frontier.length > 0; depth++) {
    const { links, isCut } = await plan.follow(frontier, plan.kindsAt(depth), snapshot);
    if (isCut) cut.add("An object on the way has more edges than are read.");
    const onward = links.filter(({ far }) => !reached.has(far));
    const unvisited = groupBy(onward, ({ far }) => far);
    const room = MOST_REACHED - reached.size;
    const objects = await snapshot.objects([...unvisited.keys()].sort().slice(0, room));
    const level = objects.map((object): Reached => ({ ...bestLink(unvisited.get(object.id) ?? []), object, depth }));
    for (const step of level.sort(inReadingOrder)) reached.set(step.far, step);

    if (unvisited.size > room) cut.add(`The walk stopped at ${MOST_REACHED.toLocaleString("en-US")} objects.`);
    const isDone = unvisited.size > room || objects.some(isGoal);
    frontier = isDone ? [] : objects.filter((object) => !walked.has(object.id) && continuesFrom(object));
    for (const { id } of frontier) walked.add(id);
  }
  return { reached: [...reached.values()], frontier, cut: [...cut] };
}

const uncertaintyOf = ({ edge, via }: Link): number =>
  2 * Number(via !== undefined) + Number(edge.confidence === "guessed");

/** The surest of the links to one object, with the lines of all that join the same two. */
function bestLink(links: Link[]): Link {
  const [best, ...others] = links.sort(
    (a, b) =>
      uncertaintyOf(a) - uncertaintyOf(b) ||
      PREFERRED_KINDS.indexOf(a.edge.kind) - PREFERRED_KINDS.indexOf(b.edge.kind) ||
      compareText(a.near, b.near) ||
      compareText(a.via ?? "", b.via ?? ""),
  ) as [Link, ...Link[]];
  const edges = [best, ...others].flatMap(({ near, edge }) => (near === best.near ? edge : []));
  if (!best.edge.lines || edges.length === 1) return best;
  const all = (key: "lines" | "writes"): number[] =>
    distinct(edges.flatMap((edge) => edge[key] ?? [])).sort((a, b) => a - b);
  const writes = all("writes");
  return { ...best, edge: { ...best.edge, lines: all("lines"), ...(writes.length > 0 && { writes }) } };
}

/** Uses come before imports, what is certain before what is not, the product before its tests, and writes before reads. */
const inReadingOrder = (a: Reached, b: Reached): number =>
  Number(a.edge.kind === "imports") - Number(b.edge.kind === "imports") ||
  uncertaintyOf(a) - uncertaintyOf(b) ||
  Number(isInTestFile(a.object)) - Number(isInTestFile(b.object)) ||
  Number(!a.edge.writes) - Number(!b.edge.writes) ||
  compareFiles(a.object, b.object) ||
  a.object.line - b.object.line ||
  compareText(a.far, b.far);
