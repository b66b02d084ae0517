import type { Progress } from "@vital/engine";
import { printableLine } from "@vital/engine/transport";
import { beforeSignal } from "./until-signalled.ts";

const WIDTH = 24;
const REDRAW_MS = 80;
const CLEAR_LINE = "\r\x1b[K";

/** Draws on standard error, and only if that is a terminal. */
export class ProgressBar {
  readonly #isVisible = process.stderr.isTTY && process.env.TERM !== "dumb";
  #drawnAt = -Infinity;
  readonly #isEndedBySignal: boolean;
  #withdraw: (() => void) | undefined;

  /** `isEndedBySignal`: the command does not listen for Ctrl-C, and so will not get to clear the bar. */
  constructor({ isEndedBySignal = false } = {}) {
    this.#isEndedBySignal = isEndedBySignal;
  }

  update({ repo, phase, done, total }: Omit<Progress, "phase"> & { phase: string }): void {
    // What follows the last step may be long, and Ctrl-C should not have to wait for it.
    if (this.#isEndedBySignal && done === total) {
      this.clear();
      return;
    }
    if (!this.#isVisible || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    if (this.#isEndedBySignal) this.#withdraw ??= beforeSignal(() => this.clear());
    const bar = "█".repeat(Math.round((WIDTH * done) / total)).padEnd(WIDTH, "░");
    const line = `${bar} ${done}/${total} ${phase} ${printableLine(repo)}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.#isVisible) process.stderr.write(CLEAR_LINE);
    this.#withdraw?.();
    this.#withdraw = undefined;
  }
}
