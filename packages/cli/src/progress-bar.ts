import type { Progress } from "@vital/engine";
import { printableLine } from "@vital/engine/transport";

const WIDTH = 24;
const REDRAW_MS = 80;
const CLEAR_LINE = "\r\x1b[K";

/** Draws on standard error, and only if that is a terminal. */
export class ProgressBar {
  readonly #isVisible = process.stderr.isTTY && process.env.TERM !== "dumb";
  #drawnAt = -Infinity;

  update({ repo, phase, done, total }: Omit<Progress, "phase"> & { phase: string }): void {
    if (!this.#isVisible || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    const bar = "█".repeat(Math.round((WIDTH * done) / total)).padEnd(WIDTH, "░");
    const line = `${bar} ${done}/${total} ${phase} ${printableLine(repo)}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.#isVisible) process.stderr.write(CLEAR_LINE);
  }
}
