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
