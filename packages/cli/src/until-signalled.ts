const SIGNALS = ["SIGTERM", "SIGINT"];

/** Is aborted by SIGTERM or Ctrl-C. A second signal ends the process at once. */
export function untilSignalled(): AbortSignal {
  const stopper = new AbortController();
  const stop = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
    stopper.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  return stopper.signal;
}

/**
 * Has `tidy` run before a signal takes its usual course. Gives the function that withdraws it. A listener must wait for
 * the work in hand, which Ctrl-C otherwise does not, so it should be held no longer than it is needed.
 */
export function beforeSignal(tidy: () => void): () => void {
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    stopListening();
    tidy();
    // A library may listen too, to tidy up in the same way.
    process.nextTick(() => process.emit(signal, signal) || process.kill(process.pid, signal));
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  // Not at once: a signal that has come, and has yet to be delivered, would be lost with its listener.
  return () => void setImmediate(() => setImmediate(stopListening));
}
