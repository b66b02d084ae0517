import { readFileSync } from "node:fs";
import { orNothing } from "@vital/model";

/** Enough for all the threads that may be starting at once. */
const LEAST_FREE_BYTES = 2 * 1024 ** 3;

function numberIn(file: string, pattern: RegExp): number | undefined {
  const digits = orNothing(() => pattern.exec(readFileSync(file, "latin1"))?.[1]);
  return digits ? Number(digits) : undefined;
}

/** V8 ends the whole process if it cannot reserve a new thread's addresses. Only Linux says what `ulimit -v` leaves. */
export function checkRoomForThread(): void {
  const limit = numberIn("/proc/self/limits", /^Max address space +(\d+)/m);
  if (limit === undefined) return;
  const used = 1024 * (numberIn("/proc/self/status", /^VmSize:\s+(\d+) kB/m) ?? 0);
  if (limit - used < LEAST_FREE_BYTES) throw new Error('"ulimit -v" leaves too little memory');
}
