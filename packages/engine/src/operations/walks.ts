import { type Impact, VitalError, type Walked } from "@vital/model";
import { findDiffTargets, findOneTarget } from "@vital/provenance";
import { type Bounds, calleesOf, callersOf, impactOf, pathBetween } from "@vital/walks";
import { withLookup } from "../lookup.ts";
import { type Operation, operation } from "../operation.ts";
import { depth, limit, pasted, request, target } from "../schemas.ts";

const DEFAULT_LIMIT = 50;

const noted = <T extends Walked>(walked: T, notes: string[]): T => ({ ...walked, notes: [...notes, ...walked.notes] });

const callsOperation = (walk: typeof callersOf): Operation<Bounds & { target: string }, Walked> =>
  operation({
    input: request({ target, depth: depth.default(1), limit: limit.default(DEFAULT_LIMIT) }),
    run: (input, environment) =>
      withLookup(environment, async (lookup) => {
        const { objects, notes } = await findOneTarget(input.target, lookup);
        return noted(await walk(objects, input, lookup.snapshot), notes);
      }),
  });

export const callersOperation = callsOperation(callersOf);
export const calleesOperation = callsOperation(calleesOf);

export const pathOperation = operation({
  input: request({ from: target, to: target, depth: depth.default(12) }),
  run: (input, environment) =>
    withLookup(environment, async (lookup) => {
      const [from, to] = [await findOneTarget(input.from, lookup), await findOneTarget(input.to, lookup)];
      const walked = await pathBetween({ from: from.objects, to: to.objects }, input.depth, lookup.snapshot);
      return noted(walked, [...from.notes, ...to.notes]);
    }),
});

export const impactOperation = operation({
  input: request({
    target: target.optional(),
    diff: pasted.optional(),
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
      return noted({ ...impact, cut: [...cut, ...impact.cut] }, notes);
    });
  },
});
