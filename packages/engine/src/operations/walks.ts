import { isFolderHere, textOnDisk } from "@vital/ingest/on-disk";
import { distinctBy, type Edge, type GraphObject, type RepoRecord, VitalError } from "@vital/model";
import { findDiffTargets, findOneTarget, type Lookup } from "@vital/provenance";
import {
  type Bounds,
  calleesOf,
  callersOf,
  edgesAlong,
  impactOf,
  importsBehind,
  neighboursOf,
  notesOnOwnFiles,
  notesOnVersions,
  pathBetween,
  unlinkedFrom,
  unlinkedTo,
  unseenUsersOf,
  withExtra,
  withMembers,
} from "@vital/walks";
import type { Impact, Neighbourhood, Unseen, Walked } from "@vital/walks/results";
import { changeOf } from "../change.ts";
import { objectsIn, withFreshness } from "../freshness.ts";
import { filesOf, ownersOfImpact } from "../impact-owners.ts";
import { withLookup } from "../lookup.ts";
import { type Operation, operation } from "../operation.ts";
import { depth, limit, pasted, request, codeTarget as target } from "../schemas.ts";

const DEFAULT_LIMIT = 50;
const MOST_SKIPPED_BYTES = 16 * 2 ** 20;

/** Undefined for a repo that was indexed at a revision, since its folder may hold other text. */
const skippedText = ({ source, ref }: RepoRecord, path: string): string | undefined =>
  !ref && isFolderHere(source) ? textOnDisk(source, path, MOST_SKIPPED_BYTES) : undefined;

interface WalkScope {
  targets: GraphObject[];
  /** The objects whose users the walk looked for. */
  used: GraphObject[];
  notes: string[];
  /** The edges that it took. By default, those against which its steps go. */
  edges?: Pick<Edge, "from" | "to" | "kind">[];
}

/** Adds what the edges may be missing: files without edges that name a target, other versions, and changed files. */
async function withCaveats<T extends Pick<Walked, "cut" | "notes"> & Partial<Impact> & { objects?: Walked["targets"] }>(
  walked: T,
  { targets, used, notes, edges }: WalkScope,
  lookup: Lookup,
): Promise<T & { unseen: Unseen }> {
  const { snapshot } = lookup;
  const records = await lookup.records();
  const outsideGraph = await unseenUsersOf({ targets, used }, records, snapshot, skippedText);
  const steps = [...(walked.steps ?? []), ...(walked.tests ?? [])];
  const versions = await notesOnVersions(edges ?? edgesAlong(steps, "in"), records, snapshot);
  const answer = {
    ...walked,
    unseen: outsideGraph.unseen,
    cut: [...walked.cut, ...outsideGraph.cut],
    notes: [
      ...notes,
      ...walked.notes,
      ...versions,
      ...(await notesOnOwnFiles(targets, records, snapshot)),
      ...outsideGraph.notes,
    ],
  };
  const reached = [...(walked.objects ?? []), ...objectsIn(steps)];
  return withFreshness(answer, [...targets, ...reached], lookup);
}

const callsOperation = (walk: typeof callersOf, summary: string): Operation<Bounds & { target: string }, Walked> =>
  operation({
    summary,
    input: request({ target, depth: depth.default(1), limit: limit.default(DEFAULT_LIMIT) }),
    run: (input, environment) =>
      withLookup(environment, async (lookup) => {
        const { objects: targets, notes } = await findOneTarget(input.target, lookup);
        const used = walk === callersOf ? targets : [];
        const walked = await walk(targets, input, lookup.snapshot);
        const unlinked = await (walk === callersOf
          ? unlinkedTo(
              [...targets, ...walked.steps.flatMap(({ object, depth }) => (depth < input.depth ? object : []))],
              lookup.traffic,
            )
          : unlinkedFrom(await withMembers(targets, lookup.snapshot), input.limit, lookup.traffic));
        const edges =
          walk === calleesOf
            ? [...edgesAlong(walked.steps, "out"), ...(await importsBehind(walked.unresolved, lookup.snapshot))]
            : undefined;
        return withCaveats({ ...walked, ...unlinked }, { targets, used, notes, edges }, lookup);
      }),
  });

export const callersOperation = callsOperation(
  callersOf,
  "Lists what calls an object, or reads and writes a field, with the lines.",
);
export const calleesOperation = callsOperation(calleesOf, "Lists what an object calls, with the lines of the calls.");

export const pathOperation = operation({
  summary: "Finds the shortest chain of calls from one object to another.",
  input: request({ from: target, to: target, depth: depth.default(12) }),
  run: (input, environment): Promise<Walked> =>
    withLookup(environment, async (lookup) => {
      const [from, to] = [await findOneTarget(input.from, lookup), await findOneTarget(input.to, lookup)];
      const walked = await pathBetween(
        { from: from.objects, to: to.objects },
        input.depth,
        lookup.snapshot,
        lookup.traffic,
      );
      const targets = [...from.objects, ...to.objects];
      const used = walked.steps.length === 0 ? to.objects : [];
      return withCaveats(
        walked,
        { targets, used, notes: [...from.notes, ...to.notes], edges: edgesAlong(walked.steps, "out") },
        lookup,
      );
    }),
});

async function impactOfTarget(written: string, bounds: Bounds, lookup: Lookup): Promise<Impact> {
  const { objects: targets, notes } = await findOneTarget(written, lookup);
  const used = await withMembers(targets, lookup.snapshot);
  const { reached, ...impact } = await impactOf({ targets, seeds: used }, bounds, lookup.snapshot, lookup.traffic);
  const owners = await ownersOfImpact({ files: filesOf(targets), unplaced: [] }, { targets, reached }, lookup);
  return withCaveats({ ...impact, ...owners }, { targets, used, notes }, lookup);
}

async function impactOfDiff(diff: string, bounds: Bounds, lookup: Lookup): Promise<Impact> {
  const { objects, otherSides, changedFiles, notes, cut } = await findDiffTargets(diff, lookup);
  const { unindexed, stillIndexed, edges, removed, broken, notes: more } = await changeOf(otherSides, lookup);
  const targets = distinctBy([...objects, ...stillIndexed, ...unindexed], ({ id }) => id);
  const snapshot = withExtra(lookup.snapshot, unindexed, edges);
  const changed = { targets, seeds: targets, removed, broken };
  const { reached, ...impact } = await impactOf(changed, bounds, snapshot, lookup.traffic);
  const owners = await ownersOfImpact(await changedFiles(), { targets, reached }, lookup);
  const scope = { targets, used: targets, notes: [...notes, ...more] };
  return withCaveats({ ...impact, ...owners, cut: [...cut, ...impact.cut] }, scope, lookup);
}

export const impactOperation = operation({
  summary: "Lists what depends on an object or a diff, and the tests that reach it.",
  input: request({
    target: target.optional(),
    diff: pasted.optional().describe("Instead of a target: a unified diff"),
    depth: depth.default(6),
    limit: limit.default(DEFAULT_LIMIT),
  }),
  async run({ target, diff, ...bounds }, environment): Promise<Impact> {
    if ((target === undefined) === (diff === undefined))
      throw new VitalError("usage", "Give either a target or a diff.");
    return withLookup(environment, (lookup) =>
      diff === undefined ? impactOfTarget(target ?? "", bounds, lookup) : impactOfDiff(diff, bounds, lookup),
    );
  },
});

export const neighboursOperation = operation({
  summary: "Lists the objects one edge of any kind away from an object, in either direction.",
  input: request({ target, limit: limit.default(DEFAULT_LIMIT) }),
  run: (input, environment): Promise<Neighbourhood> =>
    withLookup(environment, async (lookup) => {
      const { objects, notes } = await findOneTarget(input.target, lookup);
      const targets = objects.slice(0, 1);
      const around = await neighboursOf(targets[0] as GraphObject, input.limit, lookup.snapshot);
      return withCaveats(around, { targets, used: targets, notes, edges: around.edges }, lookup);
    }),
});
