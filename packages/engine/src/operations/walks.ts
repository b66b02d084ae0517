import { type GraphObject, type Impact, VitalError, type Walked } from "@vital/model";
import { findDiffTargets, findOneTarget, type Lookup } from "@vital/provenance";
import { type Bounds, calleesOf, callersOf, impactOf, neighboursOf, pathBetween } from "@vital/walks";
import { objectsIn, withFreshness } from "../freshness.ts";
import { withLookup } from "../lookup.ts";
import { type Operation, operation } from "../operation.ts";
import { depth, limit, pasted, request, codeTarget as target } from "../schemas.ts";

const DEFAULT_LIMIT = 50;

function noted<T extends Walked & Partial<Impact>>(walked: T, notes: string[], lookup: Lookup): Promise<T> {
  const shown = [...walked.targets, ...objectsIn([...walked.steps, ...(walked.tests ?? [])])];
  return withFreshness({ ...walked, notes: [...notes, ...walked.notes] }, shown, lookup);
}

const callsOperation = (walk: typeof callersOf, summary: string): Operation<Bounds & { target: string }, Walked> =>
  operation({
    summary,
    input: request({ target, depth: depth.default(1), limit: limit.default(DEFAULT_LIMIT) }),
    run: (input, environment) =>
      withLookup(environment, async (lookup) => {
        const { objects, notes } = await findOneTarget(input.target, lookup);
        return noted(await walk(objects, input, lookup.snapshot), notes, lookup);
      }),
  });

export const callersOperation = callsOperation(callersOf, "Lists what calls an object, with the lines of the calls.");
export const calleesOperation = callsOperation(calleesOf, "Lists what an object calls, with the lines of the calls.");

export const pathOperation = operation({
  summary: "Finds the shortest chain of calls from one object to another.",
  input: request({ from: target, to: target, depth: depth.default(12) }),
  run: (input, environment) =>
    withLookup(environment, async (lookup) => {
      const [from, to] = [await findOneTarget(input.from, lookup), await findOneTarget(input.to, lookup)];
      const walked = await pathBetween({ from: from.objects, to: to.objects }, input.depth, lookup.snapshot);
      return noted(walked, [...from.notes, ...to.notes], lookup);
    }),
});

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
    return withLookup(environment, async (lookup) => {
      const { objects, notes, cut } =
        diff === undefined
          ? { ...(await findOneTarget(target ?? "", lookup)), cut: [] }
          : await findDiffTargets(diff, lookup);
      const impact = await impactOf(objects, { ...bounds, isWhole: diff === undefined }, lookup.snapshot);
      return noted({ ...impact, cut: [...cut, ...impact.cut] }, notes, lookup);
    });
  },
});

export const neighboursOperation = operation({
  summary: "Lists the objects one edge of any kind away from an object, in either direction.",
  input: request({ target, limit: limit.default(DEFAULT_LIMIT) }),
  run: (input, environment) =>
    withLookup(environment, async (lookup) => {
      const { objects, notes } = await findOneTarget(input.target, lookup);
      const around = await neighboursOf(objects[0] as GraphObject, input.limit, lookup.snapshot);
      return withFreshness({ ...around, notes }, [around.target, ...around.objects], lookup);
    }),
});
