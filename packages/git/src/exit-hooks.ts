// What must not outlive this process: a git that is running, and a clone that is on loan.

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

const wishes = new Set<() => void>();
let isListening = false;

/** Has `wish` run if the process ends first, by a signal or otherwise. Gives the function that withdraws it. */
export function ifProcessEnds(wish: () => void): () => void {
  wishes.add(wish);
  listen();
  return () => {
    wishes.delete(wish);
    // Not at once: a signal that has come, and has yet to be delivered, would be lost with its listener.
    setImmediate(() => setImmediate(() => wishes.size === 0 && stopListening()));
  };
}

function listen(): void {
  if (isListening) return;
  isListening = true;
  process.on("exit", grantAll);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
}

function stopListening(): void {
  isListening = false;
  process.off("exit", grantAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

/** The signal ends the process as it would have, unless the program listens for it. That decides as if it were alone. */
function onSignal(signal: NodeJS.Signals): void {
  process.off(signal, onSignal);
  if (process.listenerCount(signal) > 0) {
    process.nextTick(() => process.prependListener(signal, onSignal));
    return;
  }
  grantAll();
  process.kill(process.pid, signal);
}

/** The latest first, so that a git has ended before its folder goes. */
function grantAll(): void {
  for (const wish of [...wishes].reverse()) {
    try {
      wish();
    } catch {
      // The others are still worth doing, and no one is left to tell.
    }
  }
  wishes.clear();
}
