import { VitalError } from "@vital/model";
import type { Run } from "./connection.ts";
import { FORMAT_VERSION } from "./schema.ts";

export interface Workspace {
  name: string;
  run: Run;
  /** How long an unresponsive writer keeps the write lock. */
  leaseMs: number;
}

/** What the workspace's own node says. */
export interface WorkspaceState {
  /** The published generation. */
  head: number;
  /** How many times the write lock has been taken. */
  epoch: number;
  /** The process that holds the write lock, unless its lease has expired. */
  writer: string | null;
}

const STATE = `MATCH (w:VitalWorkspace {name: $workspace})
  RETURN w.format, w.head, w.epoch, CASE WHEN w.leaseUntil > timestamp() THEN w.writer END`;

/** A workspace that nobody has used is empty. Throws if its nodes are not ones that this release can use. */
export async function readState({ name, run }: Workspace): Promise<WorkspaceState> {
  const rows = await run<[number, number, number, string | null]>(STATE, { workspace: name });
  const [format, head, epoch, writer] = rows[0] ?? [FORMAT_VERSION, 0, 0, null];
  if (format === FORMAT_VERSION) return { head, epoch, writer };
  const remedy =
    format > FORMAT_VERSION
      ? `and this Vital reads up to ${FORMAT_VERSION}. Upgrade Vital, or name another with --workspace.`
      : 'from before Vital 0.1.0. Name another with --workspace, and run "vital index PATH" again.';
  throw new VitalError("failure", `The workspace "${name}" has format ${format}, ${remedy}`);
}
