import type { Parameters, Run } from "./connection.ts";

/** One state of a workspace's graph. Its statements are given `$workspace` and `$at`. */
export interface Generation {
  workspace: string;
  /** 0 until a first write is published. */
  at: number;
  format: number;
  run: Run;
}

/** The generation that a writer is building. */
export interface Staging extends Generation {
  /** Runs a statement that ends in one row of one `result`, if the writer still has its turn. */
  stage<Result>(cypher: string, parameters?: Parameters): Promise<Result>;
}

export function generationOf(run: Run, workspace: string, at: number, format: number): Generation {
  // It has no nodes. And on a new server a writer may be making the indexes, which fails a statement that hints one.
  if (at === 0) return { workspace, at, format, run: async () => [] };
  return { workspace, at, format, run: (cypher, parameters) => run(cypher, { ...parameters, workspace, at }) };
}
