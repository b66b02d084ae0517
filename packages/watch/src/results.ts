import type { Progress } from "@vital/model";

/** What a server is doing to keep its index up to date. */
export interface Activity {
  /** The repos whose folders it watches. */
  watching: string[];
  /** `repos` is empty while it is not yet known which they are. */
  running: { repos: string[]; progress: Progress | null } | null;
  /** The last few that changed something or failed, newest first. */
  runs: Run[];
}

export interface Run {
  repos: string[];
  /** When it ended, in ISO 8601. */
  at: string;
  /** @format double */
  seconds: number;
  parsed: number;
  /** Present if files were copied from the index of a sibling worktree: how many. */
  copied?: number;
  removed: number;
  /** Why it failed, with the remedy. */
  error: string | null;
}
