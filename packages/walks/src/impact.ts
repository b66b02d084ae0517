import type { TrafficReader } from "@vital/endpoints";
import {
  compareText,
  type EdgeKind,
  fileId,
  type GraphObject,
  groupBy,
  isInTestFile,
  LINK_KINDS,
  type Snapshot,
  toCodeObject,
} from "@vital/model";
import { type Plan, type Reached, walkBreadthFirst } from "./breadth-first.ts";
import type { Bounds } from "./calls.ts";
import { CALL_KINDS, type Follow, inward, type Link } from "./links.ts";
import { throughDeclarations } from "./middleware.ts";
import { unlinkedTo } from "./requests.ts";
import type { BrokenRequest, Impact } from "./results.ts";
import { cutNote, type FromEdges, toSteps } from "./steps.ts";
import { unresolvedNamedLike } from "./unresolved.ts";

/** An import or an override depends on a declaration, but is untouched by what that goes on to use. */
const ONWARD_KINDS: readonly EdgeKind[] = [...CALL_KINDS, "references", "extends", "implements"];

/** Nothing runs a file's top level by naming it. */
const continuesFrom = ({ kind }: GraphObject): boolean => kind !== "module";

export const isTest = (object: GraphObject): boolean =>
  isInTestFile(object) || object.kind === "test" || object.isInlineTest === true;

interface Changed {
  targets: GraphObject[];
  /** Where the walk starts: the targets, with any members that count too. */
  seeds: GraphObject[];
  /** The ids of objects that a change removes, and that are therefore no tests to run. */
  removed?: ReadonlySet<string>;
  broken?: BrokenRequest[];
}

/** A test that is changed must be run, whether or not it reaches anything else that is. */
function asOwnTest(object: GraphObject): Reached {
  const { id } = object;
  return { object, depth: 0, near: id, far: id, edge: { from: id, to: id, kind: "contains", confidence: "resolved" } };
}

/** A file's import says nothing more, once the blocks that use it are listed. */
function withoutImportsOfNamedTests(tests: Reached[]): Reached[] {
  const files = new Set(tests.flatMap(({ object }) => (object.kind === "test" ? fileId(object) : [])));
  return tests.filter(
    ({ object, edge }) => edge.kind !== "imports" || object.kind !== "module" || !files.has(fileId(object)),
  );
}

/** Leads from the end that the change touches to the end that it leaves behind. */
function linkOf({ from, to, endpoint, confidence, lines, changed }: BrokenRequest): Link {
  const edge = { from, to, kind: "requests", confidence, endpoint } as const;
  if (changed === "request") return { near: from, far: to, edge, isSubscriber: true };
  return { near: to, far: from, edge: lines.length > 0 ? { ...edge, lines } : edge };
}

/** A subscriber depends on what its publisher sends. */
async function subscribersOf(seeds: GraphObject[], traffic: TrafficReader): Promise<Link[]> {
  const sent = await traffic.sentFrom(seeds.filter((seed) => !isTest(seed)));
  return sent
    .filter(({ request }) => request.protocol === "topic")
    .flatMap(({ request: { from }, endpoints, isCertain }) =>
      endpoints.map(({ handler: to, label: endpoint }): Link => {
        const edge = { from, to, kind: "requests", confidence: isCertain ? "resolved" : "guessed", endpoint } as const;
        return { near: from, far: to, edge, isSubscriber: true };
      }),
    );
}

/** What a walk from a change reaches, nearest first. `hasMore` says whether a deeper one would reach more. */
export async function dependentsOf(
  { seeds, broken = [] }: Pick<Changed, "seeds" | "broken">,
  depth: number,
  snapshot: Snapshot,
  traffic: TrafficReader,
): Promise<{ dependents: Reached[]; cut: string[]; hasMore(): Promise<boolean> }> {
  // A server is not harmed by a client that asks for something else, but a subscriber is by a publisher.
  const leftBehind = broken
    .filter(({ changed, protocol }) => changed === "endpoint" || protocol === "topic")
    .map(linkOf);
  const seedIds = new Set(seeds.map(({ id }) => id));
  const first = [...leftBehind, ...(await subscribersOf(seeds, traffic))];
  const subscribers = new Set(first.flatMap(({ far, isSubscriber }) => (isSubscriber && !seedIds.has(far) ? far : [])));
  const follow: Follow = async (objects, kinds) => {
    const { links, isCut } = await inward(objects, kinds, snapshot);
    const declared = await throughDeclarations(links, traffic, snapshot);
    // One publisher does not depend on another.
    const own = links.filter(({ near, edge }) => edge.kind !== "requests" || !subscribers.has(near));
    return { links: [...own, ...declared, ...(objects === seeds ? first : [])], isCut };
  };
  const plan: Plan = {
    follow,
    kindsAt: (step) => (step === 1 ? LINK_KINDS : ONWARD_KINDS),
    continuesFrom,
    depth,
  };
  const { reached, frontier, cut } = await walkBreadthFirst(seeds, plan, snapshot);
  const dependents = reached.filter(({ far }) => !seedIds.has(far));
  const known = new Set([...seedIds, ...reached.map(({ far }) => far)]);
  const hasMore = async (): Promise<boolean> =>
    frontier.length > 0 && (await follow(frontier, ONWARD_KINDS, snapshot)).links.some(({ far }) => !known.has(far));
  return { dependents, cut, hasMore };
}

/** What depends on some objects. `reached` has every dependent and test, listed or not. */
export async function impactOf(
  { targets, seeds, removed, broken = [] }: Changed,
  { depth, limit }: Bounds,
  snapshot: Snapshot,
  traffic: TrafficReader,
): Promise<FromEdges<Impact> & { reached: GraphObject[] }> {
  const { dependents, cut, hasMore } = await dependentsOf({ seeds, broken }, depth, snapshot, traffic);
  const isOfTest = ({ object }: Reached): boolean => isTest(object);
  const own = seeds.filter((seed) => isTest(seed) && !removed?.has(seed.id)).map(asOwnTest);
  const all = [...own, ...dependents.filter(({ far }) => !removed?.has(far))];
  const [tests, others] = [withoutImportsOfNamedTests(all.filter(isOfTest)), all.filter((step) => !isOfTest(step))];
  const counted = await unresolvedNamedLike(seeds, snapshot, limit);
  return {
    targets: targets.map(toCodeObject),
    steps: await toSteps(others.slice(0, limit), snapshot),
    tests: await toSteps(tests.slice(0, limit), snapshot),
    repos: [...groupBy([...others, ...tests], ({ object }) => object.repo)]
      .map(([name, steps]) => ({
        name,
        dependents: steps.filter((step) => !isOfTest(step)).length,
        tests: steps.filter(isOfTest).length,
      }))
      .sort((a, b) => compareText(a.name, b.name)),
    ...(broken.length > 0 && { broken: broken.slice(0, limit) }),
    unresolved: counted.unresolved,
    ...(await unlinkedTo([...seeds, ...others.map(({ object }) => object)], traffic)),
    cut: [
      ...cutNote(limit, broken.length, "broken requests"),
      ...cutNote(limit, others.length, "dependents"),
      ...cutNote(limit, tests.length, "tests"),
      ...((await hasMore()) ? [`There are more, over ${depth} steps away. Raise the depth.`] : []),
      ...cut,
      ...counted.cut,
    ],
    notes: [],
    reached: [...others, ...tests].flatMap(({ object, depth }) => (depth > 0 ? object : [])),
  };
}
