import type { Progress } from "@vital/engine";
import { printableLine } from "@vital/engine/transport";
import { onExit } from "signal-exit";

const WIDTH = 24;
const REDRAW_MS = 80;
const CLEAR_LINE = "\r\x1b[K";

/** Draws on standard error, and only if that is a terminal. It is cleared if a signal ends the process. */
export class ProgressBar {
  readonly #isVisible = process.stderr.isTTY && process.env.TERM !== "dumb";
  #drawnAt = -Infinity;
  #removeExitHook: (() => void) | undefined;

  update({ repo, phase, done, total }: Omit<Progress, "phase"> & { phase: string }): void {
    // With an exit hook, Ctrl-C must wait for synchronous work, and much of that may follow the last step.
    if (done === total) {
      this.clear();
      return;
    }
    if (!this.#isVisible || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    this.#removeExitHook ??= onExit(() => this.clear());
    const bar = "█".repeat(Math.round((WIDTH * done) / total)).padEnd(WIDTH, "░");
    const line = `${bar} ${done}/${total} ${phase} ${printableLine(repo)}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.#isVisible) process.stderr.write(CLEAR_LINE);
    const remove = this.#removeExitHook;
    this.#removeExitHook = undefined;
    // Not at once: a signal that has arrived, but has yet to be delivered, would be lost with its listener.
    if (remove) setImmediate(() => setImmediate(remove));
  }
}
