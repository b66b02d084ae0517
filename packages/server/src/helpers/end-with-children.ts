/** Whether a helper leads a process group of its own, which Ctrl-C does not reach. */
export const HAS_GROUPS = process.platform !== "win32";

/** Ends a helper at once, with any git that it runs. A write is all or nothing, and no lock outlives its process. */
export function endWithChildren(pid: number): void {
  try {
    process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
