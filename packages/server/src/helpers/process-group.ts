/** Whether a helper leads a process group of its own, which Ctrl-C does not reach. */
export const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** Kills a helper and any git that it runs. That is safe: a write is atomic, and no lock outlives its process. */
export function killProcessGroup(pid: number): void {
  try {
    process.kill(HAS_PROCESS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
