import { type ChildProcess, spawnSync } from "node:child_process";
import { orNothing } from "@vital/model";

/**
 * Ends a git and the helpers that it started, which would go on waiting for a silent server. They cannot have a process
 * group of their own, because ssh needs the terminal to ask for a passphrase.
 */
export function killGit(git: ChildProcess): void {
  if (git.pid === undefined || git.exitCode !== null || git.signalCode !== null) return;
  // A helper may have ended with its parent.
  for (const pid of processTreeOf(git.pid)) orNothing(() => process.kill(pid));
}

/** Only the process itself, where there is no `ps`. */
function processTreeOf(pid: number): Set<number> {
  const tree = new Set([pid]);
  if (process.platform === "win32") return tree;
  const listing = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  const processes = [...listing.matchAll(/(\d+) +(\d+)/g)];
  for (const member of tree) {
    for (const [, child, parent] of processes) if (Number(parent) === member) tree.add(Number(child));
  }
  return tree;
}
