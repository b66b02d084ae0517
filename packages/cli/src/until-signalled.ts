const SIGNALS = ["SIGTERM", "SIGINT"];

/** Is aborted by SIGTERM or Ctrl-C. A second signal ends the process at once. */
export function untilSignalled(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    // Not at once: signal-exit's listener may be called next, and ends the process if it is the only one.
    for (const signal of SIGNALS) setImmediate(() => process.off(signal, stop));
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  return controller.signal;
}
