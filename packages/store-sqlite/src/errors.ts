import { codeOf, messageOf, VitalError } from "@vital/model";

export const REBUILD = 'It is damaged: delete the folder, and run "vital index PATH" again.';

const REMEDIES: [code: RegExp, remedy: string][] = [
  [/^SQLITE_(CORRUPT|NOTADB)/, REBUILD],
  [/^SQLITE_(BUSY|LOCKED)/, "Another process is writing to it: try again when that has finished."],
  [/^(SQLITE_FULL|ENOSPC)/, "Free some disk space and try again; the index is as it was."],
];
const DEFAULT_REMEDY = "Check that it is a folder that you can write to, or name another with --store.";

/** Gives the database's errors a remedy. Once connected, any other error is the caller's own. */
export function explained(error: unknown, folder: string, isConnected: boolean): unknown {
  const code = codeOf(error) ?? "";
  if (error instanceof VitalError || (isConnected && !code.startsWith("SQLITE_"))) return error;
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1] ?? DEFAULT_REMEDY;
  return new VitalError("failure", `Cannot use the store at ${folder} (${messageOf(error)}). ${remedy}`, {
    cause: error,
  });
}
