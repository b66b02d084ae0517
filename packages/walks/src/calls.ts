import {
  compareText,
  distinctBy,
  type EdgeKind,
  type GraphObject,
  isVariable,
  type Snapshot,
  toCodeObject,
} from "@vital/model";
import { someOf } from "@vital/text";
import { type Reached, walkBreadthFirst } from "./breadth-first.ts";
import { CALL_KINDS, type Follow, inward, type Link, outward } from "./links.ts";
import { asDefined, withMembers } from "./members.ts";
import type { Walked } from "./results.ts";
import { cutNote, type FromEdges, toSteps } from "./steps.ts";
import { type UnresolvedCount, unresolvedMadeBy, unresolvedNamedLike } from "./unresolved.ts";

export interface Bounds {
  depth: number;
  /** The most objects that are listed. */
  limit: number;
}

export async function callersOf(
  targets: GraphObject[],
  bounds: Bounds,
  snapshot: Snapshot,
): Promise<FromEdges<Walked>> {
  const called = await asDefined(targets, snapshot);
  const counted = await unresolvedNamedLike(called, snapshot, bounds.limit);
  // Whoever asks for the callers of a field or a property means its readers and writers.
  const isUsedByName = called.every((object) => isVariable(object) || object.isAccessor);
  if (isUsedByName) return walkCalls(called, inward, counted, bounds, snapshot, [...CALL_KINDS, "references"]);
  const walked = await walkCalls(called, inward, counted, bounds, snapshot);
  // With no call at all, a function that is only passed on would look dead.
  const { links } = await inward(called, ["references"], snapshot);
  return { ...walked, notes: links.length > 0 ? [usersNote(links)] : [] };
}

function usersNote(links: Link[]): string {
  const inOrder = distinctBy(links, ({ far }) => far).sort((a, b) => compareText(a.far, b.far));
  const users = inOrder.map(({ far, edge }) => (edge.lines ? `${far} (line ${edge.lines[0]})` : far));
  const count = `${users.length} ${users.length === 1 ? "object" : "objects"}`;
  return `It is named without a call in ${count}, which "impact" lists: ${someOf(users)}.`;
}

export async function calleesOf(
  targets: GraphObject[],
  bounds: Bounds,
  snapshot: Snapshot,
): Promise<FromEdges<Walked>> {
  const callers = await withMembers(targets, snapshot);
  const walked = await walkCalls(
    callers,
    outward,
    await unresolvedMadeBy(callers, snapshot, bounds.limit),
    bounds,
    snapshot,
  );
  return { ...walked, targets: (await asDefined(targets, snapshot)).map(toCodeObject) };
}

const inCallingOrder = (a: Reached, b: Reached): number =>
  a.depth - b.depth || (a.edge.lines?.[0] ?? 0) - (b.edge.lines?.[0] ?? 0);

async function walkCalls(
  targets: GraphObject[],
  follow: Follow,
  counted: UnresolvedCount,
  { depth, limit }: Bounds,
  snapshot: Snapshot,
  firstKinds: readonly EdgeKind[] = CALL_KINDS,
): Promise<FromEdges<Walked>> {
  const kindsAt = (step: number): readonly EdgeKind[] => (step === 1 ? firstKinds : CALL_KINDS);
  const { reached, cut } = await walkBreadthFirst(targets, { follow, kindsAt, depth }, snapshot);
  const listed = reached.slice(0, limit);
  if (follow === outward) listed.sort(inCallingOrder);
  return {
    targets: targets.map(toCodeObject),
    steps: await toSteps(listed, snapshot),
    unresolved: counted.unresolved,
    cut: [...cutNote(limit, reached.length, "objects"), ...cut, ...counted.cut],
    notes: [],
  };
}
