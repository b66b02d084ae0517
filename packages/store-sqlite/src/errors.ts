import { codeOf, messageOf, VitalError } from "@vital/model";

export const REBUILD_STEPS = 'delete the files vital.db* in it, and run "vital index PATH" again.';
export const REBUILD = `It is damaged: ${REBUILD_STEPS}`;
const MAKE_WRITABLE = "Make the folder and its files writable, or name another with --store.";

const DAMAGED = /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/;
const REMEDIES: [code: RegExp, remedy: string][] = [
  [DAMAGED, REBUILD],
  [/^SQLITE_(BUSY|LOCKED)/, "Another process is writing to it: try again when that has finished."],
  [/^(SQLITE_FULL|ENOSPC|EDQUOT|EFBIG)/, "Free some disk space and try again; the index is as it was."],
  // SQLite reports a quota, a limit on file size, and no room for the log's index all as this.
  [/^SQLITE_IOERR/, "Free some disk space, or check the disk and its quota, and try again; the index is as it was."],
  [/^(SQLITE_READONLY|EROFS)/, MAKE_WRITABLE],
];
const DEFAULT_REMEDY = "Check that you can read and write the folder and its files, or name another with --store.";

/** By SQLite's primary result code, which is the low byte of an extended one. */
const FAMILIES: Record<number, string> = { 5: "BUSY", 6: "LOCKED", 8: "READONLY", 10: "IOERR", 11: "CORRUPT" };

/** Empty if the error is not SQLite's. The driver has no name for some extended codes. */
export function sqliteCodeOf(error: unknown): string {
  const code = codeOf(error) ?? "";
  const unnamed = /^UNKNOWN_SQLITE_ERROR_(\d+)$/.exec(code);
  if (unnamed) return `SQLITE_${FAMILIES[Number(unnamed[1]) & 0xff] ?? "ERROR"}`;
  return code.startsWith("SQLITE_") ? code : "";
}

export const unusable = (folder: string, fault: string, remedy: string, cause?: unknown): VitalError =>
  new VitalError("failure", `Cannot use the store at ${folder} (${fault}). ${remedy}`, { cause });

export const readOnly = (folder: string): VitalError => unusable(folder, "it is read-only", MAKE_WRITABLE);

export const missing = (folder: string): VitalError =>
  new VitalError(
    "failure",
    `There is no index at ${folder}. Run "vital index PATH" first, or name a store with --store.`,
  );

/** For a store that could not be migrated, nor copied. Damage keeps its own remedy. */
export function copyFailed(error: unknown, folder: string): unknown {
  const remedy = `It is from an earlier release, and must be migrated: run "vital index" where you can write to it, or set TMPDIR to a folder with room for a copy.`;
  return DAMAGED.test(sqliteCodeOf(error)) ? error : unusable(folder, messageOf(error), remedy, error);
}

/** The file was written during a read that could take no lock. */
export class ChangedDuringRead extends VitalError {
  constructor(folder: string) {
    super("failure", `The store at ${folder} was written while it was being read. Try again.`);
  }
}

/** Gives the database's errors a remedy. Once connected, any other error is the caller's own. */
export function withRemedy(error: unknown, folder: string, isConnected: boolean): unknown {
  if (error instanceof VitalError || (isConnected && !sqliteCodeOf(error))) return error;
  const code = sqliteCodeOf(error) || (codeOf(error) ?? "");
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1] ?? DEFAULT_REMEDY;
  const fault = messageOf(error).startsWith("ConnectionFailed") ? "its file cannot be opened" : messageOf(error);
  return unusable(folder, fault, remedy, error);
}
