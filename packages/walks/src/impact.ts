import {
  compareText,
  type EdgeKind,
  type GraphObject,
  groupBy,
  type Impact,
  LINK_KINDS,
  type Snapshot,
  testsAmong,
  toCodeObject,
} from "@vital/model";
import type { Bounds } from "./calls.ts";
import { inward } from "./links.ts";
import { withMembers } from "./members.ts";
import { type Plan, type Reached, spread } from "./spread.ts";
import { cutNote, toSteps } from "./steps.ts";
import { unresolvedNamedLike } from "./unresolved.ts";

/** An import or an override depends on a declaration, but is untouched by what that goes on to use. */
const ONWARD_KINDS: readonly EdgeKind[] = ["calls", "references", "extends", "implements"];

/** Nothing runs a file's top level by naming it. */
const passes = ({ kind }: GraphObject): boolean => kind !== "module";

/** What depends on some objects. `isWhole` says that their members count too, as they do not for a diff's lines. */
export async function impactOf(
  targets: GraphObject[],
  { depth, limit, isWhole }: Bounds & { isWhole: boolean },
  snapshot: Snapshot,
): Promise<Impact> {
  const seeds = isWhole ? await withMembers(targets, snapshot) : targets;
  const plan: Plan = { follow: inward, kindsAt: (step) => (step === 1 ? LINK_KINDS : ONWARD_KINDS), passes, depth };
  const { reached, frontier, cut } = await spread(seeds, plan, snapshot);
  const seedIds = new Set(seeds.map(({ id }) => id));
  const dependents = reached.filter(({ far }) => !seedIds.has(far));
  const known = new Set([...seedIds, ...reached.map(({ far }) => far)]);
  const goesOn =
    frontier.length > 0 && (await inward(frontier, ONWARD_KINDS, snapshot)).links.some(({ far }) => !known.has(far));

  const isTest = await testsAmong(
    dependents.map(({ object }) => object),
    snapshot,
  );
  const isOfTest = ({ object }: Reached): boolean => isTest(object);
  const [tests, others] = [dependents.filter(isOfTest), dependents.filter((step) => !isOfTest(step))];
  const counted = await unresolvedNamedLike(seeds, snapshot);
  return {
    targets: targets.map(toCodeObject),
    steps: await toSteps(others.slice(0, limit), snapshot),
    tests: await toSteps(tests.slice(0, limit), snapshot),
    repos: [...groupBy(dependents, ({ object }) => object.repo)]
      .map(([name, own]) => ({
        name,
        dependents: own.filter((step) => !isOfTest(step)).length,
        tests: own.filter(isOfTest).length,
      }))
      .sort((a, b) => compareText(a.name, b.name)),
    unresolved: counted.unresolved,
    cut: [
      ...cutNote(limit, others.length, "dependents"),
      ...cutNote(limit, tests.length, "tests"),
      ...(goesOn ? [`There are more, over ${depth} steps away. Raise the depth.`] : []),
      ...cut,
      ...counted.cut,
    ],
    notes: [],
  };
}
