import { orNothing } from "@vital/model";
import { onExit, signals } from "signal-exit";

// Node ignores this signal, so that a write past a size limit is only an error. A listener would undo that for good.
signals.splice(0, signals.length, ...signals.filter((signal) => signal !== "SIGXFSZ"));

/** Runs `hook` if the process ends, by a signal or otherwise. Gives the function that removes it. */
export function addExitHook(hook: () => void, options?: { alwaysLast: boolean }): () => void {
  const earlier = new Set(signals.flatMap((signal) => process.listeners(signal)));
  const remove = onExit(() => void orNothing(hook), options);
  // signal-exit ends the process if it finds itself the only listener. So it must run before a host's `once` is removed.
  for (const signal of signals) {
    const added = process.listeners(signal).find((listener) => !earlier.has(listener));
    if (added) process.prependListener(signal, added).off(signal, added);
  }
  // Not at once: a signal that has come, and has yet to be delivered, would be lost with its listener.
  return () => void setImmediate(() => setImmediate(remove));
}
