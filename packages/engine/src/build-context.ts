import { allocate, defaultObjectCap, HUB_DEGREE, loadTokenizer, type SourceInput } from "@vital/allocator";
import {
  type Context,
  distinct,
  distinctFiles,
  type Edge,
  fileId,
  groupBy,
  LINK_KINDS,
  type LocatedFragment,
  type Snapshot,
  unknownRepo,
} from "@vital/model";
import { queryWords } from "@vital/retrieval";
import type { BudgetFields } from "./schemas.ts";

/** Companions go to the best regions first, and their share of the budget is spent long before the rest. */
const BUDGET_A_CENTRE = 256;
const FEWEST_CENTRES = 16;

/** Fetches what the allocator needs, in a fixed number of calls, and runs it. */
export async function buildContext(
  fragments: LocatedFragment[],
  request: BudgetFields & { query: string },
  snapshot: Snapshot,
  warnings: string[],
): Promise<Context> {
  const { query, budget, objectCap = defaultObjectCap(budget), encoding, explain } = request;
  const known = fragments.filter(({ text }) => text === undefined).map(({ object }) => object);
  const centres = distinct(known.map(({ id }) => id)).slice(0, Math.max(FEWEST_CENTRES, budget / BUDGET_A_CENTRE));
  const [sources, edges, tokenizer] = await Promise.all([
    sourcesOf(known, snapshot),
    subgraphAround(centres, snapshot),
    loadTokenizer(encoding),
  ]);
  const context = allocate(
    { fragments, sources, edges, queryWords: queryWords(query), explain },
    { budget, objectCap, tokenizer },
  );
  const isStarved = fragments.length > 0 && context.items.length === 0;
  const all = isStarved ? [...warnings, "Nothing fits. Raise the budget or the object cap."] : warnings;
  return all.length > 0 ? { ...context, warnings: all } : context;
}

export async function checkRepos(names: string[] | undefined, snapshot: Snapshot): Promise<void> {
  const repos = names ? await snapshot.repos() : [];
  const unknown = names?.find((name) => !repos.some((repo) => repo.name === name));
  if (unknown !== undefined) throw unknownRepo(unknown, repos);
}

async function sourcesOf(objects: LocatedFragment["object"][], snapshot: Snapshot): Promise<SourceInput[]> {
  const refs = distinctFiles(objects);
  const [files, outline, repos] = await Promise.all([snapshot.files(refs), snapshot.outlines(refs), snapshot.repos()]);
  const outlines = groupBy(outline, fileId);
  const commits = new Map(repos.map(({ name, commit }) => [name, commit]));
  return files.map((file) => ({
    ...file,
    outline: outlines.get(fileId(file)) ?? [],
    commit: commits.get(file.repo) ?? null,
  }));
}

/** Two steps each way. One edge more than makes a hub is enough to know that it is one. */
async function subgraphAround(centres: string[], snapshot: Snapshot): Promise<Edge[]> {
  const step = async (ids: string[], outLimit: number): Promise<Edge[]> => [
    ...(await snapshot.neighbours(ids, { direction: "out", kinds: LINK_KINDS, limit: outLimit })),
    ...(await snapshot.neighbours(ids, { direction: "in", kinds: LINK_KINDS, limit: HUB_DEGREE + 1 })),
  ];
  const first = await step(centres, 4 * HUB_DEGREE);
  const reached = distinct(first.flatMap(({ from, to }) => [from, to])).filter((id) => !centres.includes(id));
  return [...first, ...(await step(reached, HUB_DEGREE + 1))];
}
