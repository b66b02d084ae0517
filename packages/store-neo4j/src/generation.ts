import type { Scope } from "@vital/model";
import type { Parameters, Run } from "./connection.ts";

/** One version of a workspace's graph. Its statements are given `$workspace`, `$at` and `$repos`. */
export interface Generation extends Scope {
  workspace: string;
  /** 0 until a first write is published. */
  at: number;
  run: Run;
}

/** The generation that a writer is building. */
export interface Staging extends Generation {
  /** Runs a statement that ends in one row of one `result`, if the writer still holds the lock. */
  stage<Result>(cypher: string, parameters?: Parameters): Promise<Result>;
}

export function generationOf(run: Run, workspace: string, at: number): Generation {
  // A statement over no `$keys` finds nothing, so it is not sent. Nor is any for generation 0, which has no nodes:
  // on a new server the indexes may not exist yet, and a statement that hints one would fail.
  const isEmpty = (keys: unknown): boolean => at === 0 || (Array.isArray(keys) && keys.length === 0);
  return {
    workspace,
    at,
    run: async (cypher, values) =>
      isEmpty(values?.keys) ? [] : run(cypher, { repos: null, ...values, workspace, at }),
  };
}

/** Sets `$repos`, for the statements that use `inScope`. */
export const scoped = (generation: Generation, { repos }: Scope): Generation =>
  repos ? { ...generation, repos, run: (cypher, values) => generation.run(cypher, { repos, ...values }) } : generation;

/** Runs a statement that collects its results into one list. */
export async function listOf<Item>({ run }: Generation, cypher: string, parameters?: Parameters): Promise<Item[]> {
  const [[items = []] = []] = await run<[Item[]]>(cypher, parameters);
  return items;
}
