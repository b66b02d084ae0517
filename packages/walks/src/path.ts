import { isUndecided, type TrafficReader } from "@vital/endpoints";
import { type EdgeKind, type GraphObject, LINK_KINDS, type Snapshot, toCodeObject } from "@vital/model";
import { type Plan, type Reached, walkBreadthFirst } from "./breadth-first.ts";
import { CALL_KINDS, outward } from "./links.ts";
import { withMembers } from "./members.ts";
import { unlinkedField } from "./requests.ts";
import type { Walked } from "./results.ts";
import { type FromEdges, toSteps } from "./steps.ts";
import { unresolvedNamedLike } from "./unresolved.ts";

/** The shortest chain of calls; or if there is none, of any uses, since a function may be handed to its caller. */
export async function pathBetween(
  ends: { from: GraphObject[]; to: GraphObject[] },
  depth: number,
  snapshot: Snapshot,
  traffic: TrafficReader,
): Promise<FromEdges<Walked>> {
  const [starts, goals] = [await withMembers(ends.from, snapshot), await withMembers(ends.to, snapshot)];
  const [startIds, goalIds] = [new Set(starts.map(({ id }) => id)), new Set(goals.map(({ id }) => id))];
  const isGoal = ({ id }: GraphObject): boolean => goalIds.has(id);
  const search = async (
    kinds: readonly EdgeKind[],
  ): Promise<{ chain: Reached[]; reached: Reached[]; cut: string[] }> => {
    const plan: Plan = { follow: outward, kindsAt: () => kinds, depth, isGoal };
    const { reached, frontier, cut } = await walkBreadthFirst(starts, plan, snapshot);
    const byId = new Map(reached.map((step) => [step.far, step]));
    const chain: Reached[] = [];
    for (let step = reached.find(({ object }) => isGoal(object)); step; ) {
      chain.unshift(step);
      step = startIds.has(step.near) ? undefined : byId.get(step.near);
    }
    const isTooDeep = chain.length === 0 && frontier.length > 0;
    return {
      chain,
      reached,
      cut: isTooDeep ? [...cut, `No chain of over ${depth} steps was tried. Raise the depth.`] : cut,
    };
  };

  const byCalls = await search(CALL_KINDS);
  const { chain, cut } =
    byCalls.chain.length > 0 ? byCalls : await search(LINK_KINDS.filter((kind) => kind !== "overrides"));
  const counted = await unresolvedNamedLike(ends.to, snapshot);
  const senders = chain.length > 0 ? [] : [...starts, ...byCalls.reached.map(({ object }) => object)];
  return {
    targets: [...ends.from, ...ends.to].map(toCodeObject),
    steps: await toSteps(chain, snapshot),
    unresolved: counted.unresolved,
    ...unlinkedField((await traffic.sentFrom(senders)).filter(isUndecided)),
    cut: [...cut, ...counted.cut],
    notes: chain.length > 0 && byCalls.chain.length === 0 ? ["No chain of calls alone was found."] : [],
  };
}
