import { VitalError } from "@vital/model";
import type { Run } from "./connection.ts";
import { FORMAT_VERSION } from "./schema.ts";

export interface Workspace {
  name: string;
  run: Run;
  /** How long a writer that has fallen silent keeps its turn. */
  leaseMs: number;
}

/** What the workspace's own node says. */
export interface WorkspaceState {
  format: number;
  /** The published generation. */
  head: number;
  /** Counts the turns that writers have taken. */
  epoch: number;
  /** The process whose turn it is, if its lease still runs. */
  writer: string | null;
}

const STATE = `MATCH (w:VitalWorkspace {name: $workspace})
  RETURN w.format, w.head, w.epoch, CASE WHEN w.leaseUntil > timestamp() THEN w.writer END`;

/** A workspace that nobody has used is empty. Throws if its nodes are not ones that this release can use. */
export async function readState({ name, run }: Workspace): Promise<WorkspaceState> {
  const rows = await run<[number, number, number, string | null]>(STATE, { workspace: name });
  const [format, head, epoch, writer] = rows[0] ?? [FORMAT_VERSION, 0, 0, null];
  if (!(format >= 1 && format <= FORMAT_VERSION)) {
    throw new VitalError(
      "failure",
      `The workspace "${name}" has format ${format}, and this Vital reads up to ${FORMAT_VERSION}. Upgrade Vital, or name another with --workspace.`,
    );
  }
  return { format, head, epoch, writer };
}
