// Limits the time and memory of one file's extraction. Nothing can interrupt a thread from within, so the parser and
// every walk of a tree count their steps here.
import { getHeapStatistics } from "node:v8";

/** The clock is slow to read, and the heap's size slower. */
const STEPS_PER_CHECK = 256;
const MS_PER_HEAP_CHECK = 10;
/** Of the heap that was free. V8 ends the whole process well before all of that is used. */
const HEAP_FRACTION = 1 / 3;

class OutOfTime extends Error {}

export const outOfMemory = (cause?: unknown): Error => new Error("it ran out of memory", { cause });

/** Gives the milliseconds that this thread may have computed for since the call. */
export function startCpuClock(): () => number {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(cpu);
    // The wall clock also counts sleep and other programs; the process's counts all its threads.
    return Math.min(performance.now() - wall, (user + system) / 1000);
  };
}

/** Gives a function that says whether a limit has been passed since this call. */
function startLimits(timeLimitMs: number): () => Error | undefined {
  const startedAt = performance.now();
  let cpuTime: (() => number) | undefined;
  let nextHeapCheck = MS_PER_HEAP_CHECK;
  let maxHeap: number | undefined;
  return () => {
    const elapsed = performance.now() - startedAt;
    // Most files are done before the processor's clock, which is slow to read, is worth starting.
    if (elapsed >= Math.min(MS_PER_HEAP_CHECK, timeLimitMs)) cpuTime ??= startCpuClock();
    if (cpuTime && elapsed > timeLimitMs && cpuTime() > timeLimitMs) return new OutOfTime();
    if (elapsed < nextHeapCheck) return undefined;
    nextHeapCheck = elapsed + MS_PER_HEAP_CHECK;
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    maxHeap ??= used + (limit - used) * HEAP_FRACTION;
    return used > maxHeap ? outOfMemory() : undefined;
  };
}

let checkLimits: (() => Error | undefined) | undefined;
let stepsLeft = 0;

/** Gives the error to end with, once a limit is passed. */
export function limitErrorAfter(steps: number): Error | undefined {
  stepsLeft -= steps;
  if (stepsLeft > 0) return undefined;
  stepsLeft = STEPS_PER_CHECK;
  return checkLimits?.();
}

/** Throws once a limit is passed. */
export function countStep(): void {
  const limitError = limitErrorAfter(1);
  if (limitError) throw limitError;
}

/** Undefined if time runs out. `work` must be synchronous. */
export function withinLimits<T>(timeLimitMs: number, work: () => T): T | undefined {
  checkLimits = startLimits(timeLimitMs);
  stepsLeft = 0;
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  } finally {
    checkLimits = undefined;
  }
}
