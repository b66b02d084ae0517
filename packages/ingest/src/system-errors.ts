import { codeOf, messageOf, VitalError } from "@vital/model";

const REMEDIES: [code: RegExp, remedy: string][] = [
  [/^E[MN]FILE$/, 'Too many files are open: close some programs or raise "ulimit -n", and try again.'],
  [/^(ENOMEM|ENOBUFS|ERR_MEMORY_ALLOCATION_FAILED)$/, "Free some memory, and try again."],
  [/^(EAGAIN|EINTR)$/, "The machine is busy: try again."],
  [/^(EIO|ESTALE|ETIMEDOUT|ENOTCONN|EHOSTDOWN)$/, "Check the disk or the mount and try again, or use --exclude."],
  [/MODULE_NOT_FOUND$/, "Install Vital again."],
];

/** Throws if the machine is the cause of an error, since skipping the file would publish a graph without it. */
export function throwIfSystemError(cause: unknown): void {
  if (cause instanceof VitalError) throw cause;
  const [fault = ""] = messageOf(cause).split("\n");
  // V8 gives this one no code.
  const code = codeOf(cause) ?? (fault === "Array buffer allocation failed" ? "ENOMEM" : "");
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1];
  if (remedy) throw new VitalError("failure", `It could not be read (${fault}). ${remedy}`, { cause });
}

const CAUSES: ReadonlyMap<string, string> = new Map([
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["ENOENT", "it is gone, or its name is not UTF-8"],
  ["ENOTDIR", "it is gone"],
]);

/** The reason to report for a file that the system would not give us. Throws if the machine is the cause. */
export function unreadable(error: unknown): string {
  throwIfSystemError(error);
  const code = codeOf(error);
  return `unreadable: ${CAUSES.get(code ?? "") ?? code ?? messageOf(error)}`;
}
